int stats_main(void);

int main(void)
{
    return stats_main();
}
