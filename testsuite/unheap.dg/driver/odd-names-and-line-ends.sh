# Spaces, quotes and accents in paths, CRLF and a BOM change nothing.
folder="l'été \$(false) 100%"
mkdir "$folder"
{ printf '\357\273\277' && sed 's/$/\r/' "$here/../flags/support/temporaries.h"; } >"$folder/temporaries.h"
sed 's/$/\r/' "$here/../flags/support/main.c" >"$folder/the main.c"

unheap_gcc -O2 -fplugin-arg-unheap-remarks "$here/../flags/support/main.c" -o clean 2>clean-remarks
unheap_gcc -O2 -fplugin-arg-unheap-remarks "$folder/the main.c" -o "$folder/the program" 2>odd-remarks
allocates 0 "$folder/the program"
[ "$(grep -cF "$folder/temporaries.h:" odd-remarks)" -ge 3 ]
diff <(grep -o 'temporaries.h:.*' clean-remarks) <(grep -o 'temporaries.h:.*' odd-remarks)
