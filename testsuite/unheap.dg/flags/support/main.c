#include "temporaries.h"

int main(void)
{
    temporaries();
    return 0;
}
