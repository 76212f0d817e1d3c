#include "text.h"

int main(void)
{
    const char *volatile word = "word";
    return doubled_length(word) != 8;
}
