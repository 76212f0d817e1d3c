#include <stdio.h>
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

int main(void)
{
    static unsigned char file[1 << 20];
    stbtt_fontinfo font;
    if (!fread(file, 1, sizeof file, stdin) || !stbtt_InitFont(&font, file, 0))
        return 1;
    unsigned long hash = 0;
    for (int pixels = 8; pixels < 48; pixels++)
        for (int letter = 33; letter < 1200; letter++) {
            int width = 0, height = 0;
            float scale = stbtt_ScaleForPixelHeight(&font, pixels);
            unsigned char *bitmap =
                stbtt_GetCodepointBitmap(&font, 0, scale, letter, &width, &height, NULL, NULL);
            for (int i = 0; bitmap && i < width * height; i++)
                hash = hash * 31 + bitmap[i];
            stbtt_FreeBitmap(bitmap, NULL);
        }
    printf("%lx\n", hash);
}
