// GCC clones `pick` for its constant arguments, and gives the clone a thunk.
struct First {
    virtual int first() { return 1; }
    long factor = 1;
};

struct Second {
    virtual int pick(const char *text, int index, long, long) = 0;
    long offset = 2;
};

struct Both final : First, Second {
    __attribute__((noinline)) int pick(const char *text, int index, long, long) override
    {
        return text[index] * factor + offset;
    }
};

Both both;

// The thunk is not inlined in a caller with other options.
#define BY_THUNK(name, more)                                                        \
    __attribute__((optimize("O1"), noipa)) int name(const char *text, int index)    \
    {                                                                               \
        Both local;                                                                 \
        Second *second = &local;                                                    \
        return second->pick(text, index, index, index) + more;                      \
    }
#define DIRECT(name, more)                                                  \
    __attribute__((noipa)) int name(Both *from, const char *text, int index) \
    {                                                                       \
        return from->pick(text, index, index, index) + more;                \
    }

BY_THUNK(a, 2)
DIRECT(b, 1)
DIRECT(c, 3)
DIRECT(d, 5)
BY_THUNK(e, 4)

int main()
{
    return b(&both, "ab", 1) + a("ab", 1) + c(&both, "ab", 1) + e("ab", 1) + d(&both, "ab", 1) != 515;
}
