# bisect=N rewrites the first N sites, and says why it left the others.
# shellcheck shell=bash source=/dev/null
. "$here/support/four-sites.sh"

for sites in 0 1 2 3 4; do
    leaves $((4 - sites)) bisect=$sites
    [ "$(grep -c optimized: remarks)" -eq $sites ]
    [ "$(grep -c 'note: .*bisect' remarks)" -eq $((4 - sites)) ]
    grep optimized: remarks | sort >"first-$sites" || true
    ((sites == 0)) || [ -z "$(comm -23 "first-$((sites - 1))" "first-$sites")" ]
done
leaves 0 bisect=1000
