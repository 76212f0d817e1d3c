# SPDX-License-Identifier: GPL-3.0-or-later
# Reads what `gcc -###` prints. Succeeds if its last command links a shared object whose calls of its own
# functions are sure to stay inside it.
#
# A wrong yes would miscompile, and linkers take any abbreviation of --dynamic-list, -Bno-symbolic and the
# like. So each option must be one that is known to be harmless; any other, or a response file, means no.

function add(set, names,    list, i) {
    split(names, list, " ")
    for (i in list)
        set[list[i]] = 1
}

# Splits a command into word[1..N], and returns N; or 0 if it is not in GCC's notation.
function split_command(line,    count) {
    while (match(line, /^ ("([^"\\]|\\.)*"|[^ "]+)/)) {
        word[++count] = substr(line, 2, RLENGTH - 1)
        line = substr(line, RLENGTH + 1)
        gsub(/^"|"$/, "", word[count])
    }
    return line == "" ? count : 0
}

function binds_locally(count,    i, name, value, has_value, shared, symbolic) {
    for (i = 1; i <= count; i++)
        if (word[i] ~ /^@/)
            return 0
    for (i = 2; i <= count; i++) {
        if (word[i] !~ /^-/ || word[i] ~ /^-([Ll].|O[0-9]+$|f(no-)?lto|fuse-ld=(bfd|gold|lld|mold)$)/)
            continue
        name = word[i]
        sub(/^--?/, "", name)
        if (word[i] ~ /^-z./) {
            value = substr(name, 2)
            name = "z"
            has_value = 1
        } else if ((has_value = index(name, "="))) {
            value = substr(name, has_value + 1)
            name = substr(name, 1, has_value - 1)
        }
        if (name in takes_value) {
            if (!has_value)
                value = word[++i]
            # Another file's definition may then win over the one that the compiler sees.
            if (name == "z" && value == "muldefs")
                return 0
        } else if (name == "shared" || name == "Bshareable")
            shared = 1
        else if (name == "Bsymbolic" || name == "Bsymbolic-functions")
            symbolic = 1
        else if (!(name in stands_alone))
            return 0
    }
    return shared && symbolic
}

BEGIN {
    add(takes_value, "L Map O compress-debug-sections dependency-file e entry exclude-libs fini h hash-style icf init")
    add(takes_value, "l library library-path m o plugin plugin-opt retain-symbols-file rpath rpath-link soname")
    add(takes_value, "sort-section sysroot u undefined unresolved-symbols version-script z")
    add(stands_alone, "( ) Bdynamic Bstatic E S X allow-shlib-undefined as-needed build-id copy-dt-needed-entries")
    add(stands_alone, "default-symver disable-new-dtags discard-all discard-locals eh-frame-hdr enable-new-dtags")
    add(stands_alone, "end-group export-dynamic fatal-warnings gc-sections no-allow-shlib-undefined no-as-needed")
    add(stands_alone, "no-copy-dt-needed-entries no-fatal-warnings no-gc-sections no-undefined no-undefined-version")
    add(stands_alone, "no-whole-archive package-metadata pop-state print-gc-sections push-state relax s sort-common")
    add(stands_alone, "start-group strip-all strip-debug undefined-version warn-common whole-archive x")
}

/^ / { command = $0 }

END {
    count = split_command(command)
    exit !(count && word[1] ~ /(^|\/)collect2$/ && binds_locally(count))
}
