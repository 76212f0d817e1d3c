/* Overwrites the frames that have returned, so that a pointer into one of them shows. */
static __attribute__((noipa)) void scribble(void)
{
    volatile char dead[4096];
    for (unsigned i = 0; i < sizeof dead; i++)
        dead[i] = 0x55;
}
