#include <potracelib.h>
#include <stdio.h>

enum { WIDTH = 768, HEIGHT = 768, BITS = 8 * sizeof(potrace_word) };

int main(void)
{
    static potrace_word map[HEIGHT][WIDTH / BITS];
    unsigned long hash = 0, seed = 1;
    potrace_param_t *param = potrace_param_default();
    if (!param)
        return 1;
    for (int page = 0; page < 6; page++) {
        /* Rows of small letter-like marks: two overlapping ellipses in each cell of 16 by 16. */
        for (int top = 0; top < HEIGHT; top += 16)
            for (int left = 0; left < WIDTH; left += 16) {
                seed = seed * 6364136223846793005 + 1442695040888963407;
                int a = 3 + (seed >> 60) % 4, b = 4 + (seed >> 50) % 3, shift = (seed >> 40) % 4;
                for (int y = -8; y < 8; y++)
                    for (int x = -8; x < 8; x++) {
                        potrace_word bit = (potrace_word)1 << (BITS - 1 - (left + x + 8) % BITS);
                        potrace_word *word = &map[top + y + 8][(left + x + 8) / BITS];
                        int ink = x * x * b * b + y * y * a * a <= a * a * b * b &&
                                  (x - shift) * (x - shift) + y * y > 4;
                        *word = ink ? *word | bit : *word & ~bit;
                    }
            }
        potrace_bitmap_t bitmap = {WIDTH, HEIGHT, WIDTH / BITS, &map[0][0]};
        potrace_state_t *state = potrace_trace(param, &bitmap);
        if (!state || state->status != POTRACE_STATUS_OK)
            return 1;
        for (potrace_path_t *path = state->plist; path; path = path->next)
            for (int i = 0; i < path->curve.n; i++)
                hash = hash * 31 + path->curve.tag[i] + (long)(path->curve.c[i][2].x * 10);
        potrace_state_free(state);
    }
    potrace_param_free(param);
    printf("%lx\n", hash);
}
