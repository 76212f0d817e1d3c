#include <stdio.h>
#include <tidy.h>
#include <tidybuffio.h>

int main(void)
{
    unsigned long hash = 0;
    for (int i = 0; i < 600; i++) {
        char text[8000];
        int length = sprintf(text, "<title>Page %d</title><h1>Results</h1><ul>", i);
        for (int j = 0; j < 30; j++)
            length += sprintf(text + length,
                              "<li class=row><a href='/item/%d'>Item <b>%d</b></a> costs <i>%d euros</i>\n",
                              j, i, j);
        TidyBuffer output = {0}, errors = {0};
        TidyDoc document = tidyCreate();
        if (!tidyOptSetBool(document, TidyXhtmlOut, yes) || tidySetErrorBuffer(document, &errors) < 0 ||
            tidyParseString(document, text) < 0 || tidyCleanAndRepair(document) < 0 ||
            tidySaveBuffer(document, &output) < 0)
            return 1;
        for (unsigned j = 0; j < output.size; j++)
            hash = hash * 31 + output.bp[j];
        tidyBufFree(&output);
        tidyBufFree(&errors);
        tidyRelease(document);
    }
    printf("%lx\n", hash);
}
