#!/bin/sh
# Prints the C source that compiles the files under scenarios/, and the web page's style and script,
# into the binary.
set -eu

table() {
    name=$1
    shift
    echo "const BuiltIn built_in_${name}[] = {"
    for file in "$@"; do
        stem=$(basename "$file")
        echo "{\"${stem%.*}\", \"\""
        od -An -v -to1 "$file" | sed 's/  */\\/g; s/\\$//; s/.*/"&"/'
        echo "},"
    done
    echo "};"
    echo "const size_t built_in_${name}_count = COUNT_OF(built_in_${name});"
}

echo '#include "lesson/built_in.h"'
table scenarios scenarios/*.json
table others scenarios/pages/*.txt scenarios/templates/*.json src/cli/handout/*.css src/cli/handout/*.js
