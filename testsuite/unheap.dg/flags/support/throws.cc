/* The C++ half of a mixed program: exceptions pass through frames that have temporaries. */
#include "temporaries.h"
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

extern "C" long from_c(void (*callback)(const char *));

static std::vector<std::string> seen;

static void see_and_throw(const char *text)
{
    seen.emplace_back(text);
    throw std::runtime_error(text);
}

template <typename T> static T through_owner(T value)
{
    std::unique_ptr<T[], void (*)(void *)> cells(static_cast<T *>(calloc(16, sizeof(T))), free);
    cells[length] = value;
    seen.emplace_back(std::to_string(cells[length]));
    if (value > 1)
        see_and_throw("owner");
    return cells[length];
}

int main()
{
    temporaries();
    try {
        from_c(see_and_throw);
    } catch (const std::exception &error) {
        seen.emplace_back(error.what());
    }
    try {
        through_owner(through_owner(1) + 1L);
    } catch (const std::exception &) {
        seen.emplace_back("caught");
    }
    return seen != std::vector<std::string>{"c", "c", "1", "2", "owner", "caught"};
}
