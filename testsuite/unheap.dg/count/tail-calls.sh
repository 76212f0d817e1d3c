# SPDX-License-Identifier: GPL-3.0-or-later
# Counting needs no more stack for a long chain of tail calls, nor for a short one of large frames.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

echo 'long even(long); long odd(long left) { return left ? even(left - 1) : 1; }' >odd.c
cat >even.c <<'END'
long odd(long);
long (*volatile next)(long) = odd;
long even(long left) { return left ? next(left - 1) : 0; }

int main(void) { return even(10000000); }
END
ulimit -s 8192
for flags in -O2 -static; do
    counted_gcc $flags odd.c even.c -o program
    ./program
done

cat >large.c <<'END'
struct cargo {
    char bytes[1000000];
} cargo;

void use(char *);
long with_variable_again(long), with_argument_again(struct cargo, long);

long with_variable(long left)
{
    {
        char bytes[1000000];
        use(bytes);
    }
    return left ? with_variable_again(left - 1) : 0;
}

long with_argument(struct cargo cargo, long left) { return left ? with_argument_again(cargo, left - 1) : 0; }

int main(int argc, char **argv) { return argc > 1 ? with_argument(cargo, 100) : with_variable(100); }
END
cat >again.c <<'END'
struct cargo {
    char bytes[1000000];
};

long with_variable(long), with_argument(struct cargo, long);

void use(char *bytes) { bytes[0] = 1; }
long with_variable_again(long left) { return with_variable(left); }
long with_argument_again(struct cargo cargo, long left) { return with_argument(cargo, left); }
END
plain_gcc -O2 -c again.c
counted_gcc large.c again.o -o large
./large
./large with-argument

# A frame also holds what its other calls pass and return.
cat >passes.c <<'END'
struct cargo {
    char bytes[1000000];
} cargo;

struct cargo get(void);
void put(struct cargo);
long step_again(long);

long step(long left)
{
    CALL;
    return left ? step_again(left - 1) : 0;
}

int main(void) { return step(100); }
END
cat >callees.c <<'END'
extern struct cargo {
    char bytes[1000000];
} cargo;

long step(long);

struct cargo get(void) { return cargo; }
void put(struct cargo cargo) {}
long step_again(long left) { return step(left); }
END
plain_gcc -O2 -c callees.c
for call in 'cargo = get()' 'get()' 'put(cargo)'; do
    counted_gcc -maccumulate-outgoing-args -DCALL="$call" passes.c callees.o -o passes
    ./passes
done
