// Blocks from malloc among templates, classes, lambdas and exceptions. None needs the heap, but for the
// exception's own.
#include <cstdlib>
#include <cstring>
#include <memory>
#include <unheap.h>

namespace
{

volatile int length = 5;
int destroyed;

template <typename T> __attribute__((noinline)) T *filled(int count)
{
    T *cells = static_cast<T *>(std::malloc(count * sizeof(T)));
    if (!cells)
        std::abort();
    for (int i = 0; i < count; i++)
        cells[i] = i;
    return cells;
}

class text
{
  public:
    __attribute__((noinline)) explicit text(const char *from) : bytes(strdup(from)) {}
    __attribute__((noinline)) ~text()
    {
        std::free(bytes);
        destroyed++;
    }
    __attribute__((noinline)) int size() const { return bytes ? std::strlen(bytes) : 0; }

  private:
    char *bytes;
};

struct frees {
    void operator()(void *block) const { std::free(block); }
};

__attribute__((noinline)) void throw_if(bool wanted)
{
    if (wanted)
        throw 7;
}

__attribute__((noinline)) int sum(const char *word, bool throws)
{
    std::unique_ptr<long[], frees> cells(filled<long>(length));
    text copy(word);
    auto last = [&] { return cells[length - 1]; };
    throw_if(throws);
    return last() + copy.size();
}

} // namespace

int main(int count, char **)
{
    for (int i = 0; i < 100; i++)
        if (sum(i % 2 ? "abc" : "def", count > 1) != 7)
            return 1;
    try {
        sum("abc", true);
    } catch (int) {
        return destroyed != 101;
    }
    return 1;
}
