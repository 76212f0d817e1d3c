# Copies the made-up package to $package, and defines `campaign`, which leaves its output in the file `said`.
requires dpkg-buildpackage
package='./a päckage'
cp -r "$here/tiny" "$package"

# CC and CXX may hold flags, which --cc and --cxx may not.
printf '#!/bin/sh\nexec %s "$@"\n' "$CC" >plain-c
printf '#!/bin/sh\nexec %s "$@"\n' "$CXX" >plain-cxx
chmod +x plain-c plain-cxx

command=("$top_srcdir/scripts/debian-packages" --cc ./plain-c --cxx ./plain-cxx --plugin "$UNHEAP_PLUGIN")
command+=(--results 'the results')

campaign() {
    local status=0
    "${command[@]}" "$@" >said || status=$?
    cat said
    return $status
}

said() { grep -qF -- "$1" said; }

# Each build ends with these shell commands.
steps() { printf '%s\n' "$@" >"$package/steps"; }
