# The scenarios and hazards, as a body of code that takes the plugin through all of its rewrites.
# shellcheck disable=SC2034
scenarios=("$here"/../scenarios/*.c)
hazards=("$here"/../hazards/*.c)

# compile_into FOLDER COMMAND...: runs the command there, with its messages in FOLDER/messages.
compile_into() {
    mkdir "$1"
    (cd "$1" && "${@:2}" 2>messages) || { cat "$1/messages" && false; }
}
