// One C++ file, which makes CMake link with the C++ compiler. It needs libstdc++.
#include <stdexcept>

void fail(const char *why)
{
    throw std::runtime_error(why);
}
