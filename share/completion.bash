# Bash completion for cuda2cl. Commands and options are read from its help text.
# shellcheck shell=bash

_cuda2cl() {
    local current=${COMP_WORDS[COMP_CWORD]} words
    if [ "$COMP_CWORD" = 1 ] || [ "${COMP_WORDS[1]}" = help ]; then
        words="--help --version $("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')"
    elif [ "$3" = --format ]; then
        words="text json sarif"
    elif [[ $current == -* ]]; then
        words="--help $("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z_-]*')"
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _cuda2cl cuda2cl
