# The address sanitizer still sees a heap overflow; the undefined-behaviour one costs no correctness.
unheap_gcc -O2 -U_FORTIFY_SOURCE -fsanitize=address "$here/support/overflow.c" -o program
fails_with heap-buffer-overflow ./program 65
unheap_gcc -O2 -fsanitize=undefined -fno-sanitize-recover "$here/support/main.c" -o program
./program
