#include "temporaries.h"

int main(void)
{
    temporaries();
}
