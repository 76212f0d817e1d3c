extern "C" int sum(int first, int second);

int main(int argc, char **)
{
    __builtin_printf("PASS: starts\n%s: sum\n", sum(argc, 2) == 3 ? "PASS" : "FAIL");
}
