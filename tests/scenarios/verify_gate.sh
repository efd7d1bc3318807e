# Wrong results that are easy to overlook never match: those of graphs, between a reference's samples,
# in a buffer of another size, and in files that no option names. An NVIDIA GPU made the references.
inputs=$SOURCE_DIR/tests/inputs/verify
for name in graph large; do
    expect_status 0 "$CUDA2CL" nvcc "$inputs/$name.cu" -o "$name"
done

# against STATUS REFERENCE FAULT OPTIONS...
against() {
    FAULT=$3 expect_status "$1" "$CUDA2CL" verify --port-exe "$(basename "$2")" --runs 0 \
        --against "$inputs/$2.c2cl" --stdin /dev/null "${@:4}"
}

against 0 graph none
expect_no_text "set aside"
against 1 graph unseen
expect_text "first cause: argument unseen of finish in a graph, after launch 1: element 9 (int32)"
against 0 graph unseen --ignore-data finish:unseen
against 1 graph shown --ignore-data finish:unseen
against 1 graph fewer
expect_text "launch 3 of graph is missing"

against 0 large none
for fault in swapped slight double lost; do
    against 1 large "$fault" --json report.json --junit report.xml
    expect_text "its samples agree, but some of elements 500"
    expect_text "large: UNSURE"
    expect_text '"passed": false' report.json
    expect_text "<failure" report.xml
done
against 1 large none --rel-tolerance 5e-6
expect_text "too little is known of it"
against 1 large padded
expect_text "argument singles of wave, after launch 1: it has 400064 bytes, but 400000 with CUDA"
against 0 large padded --ignore-data wave:singles
against 1 large step --check copies
expect_text "first cause: the copy of 4 bytes to the host, number 11"
against 0 large step --check copies --ignore-data copy:4
against 1 large file
expect_text "first cause: unnamed.bin: element 7"
against 0 large file --ignore-file unnamed.bin
against 1 large error
expect_text "first cause: line 1 of standard error differs"
[ ! -e unnamed.bin ] || fail "a run wrote outside its scratch folder"

# Without a reference, what exceeds the capture's limit must be the same bytes.
cat >wrong <<SCRIPT
#!/bin/sh
FAULT=swapped exec "$PWD/large"
SCRIPT
chmod +x wrong
live=(verify --cuda-exe large --capture-library unused --runs 0 --stdin /dev/null)
expect_status 0 "$CUDA2CL" "${live[@]}" --port-exe large --capture-limit 0
expect_status 1 "$CUDA2CL" "${live[@]}" --port-exe wrong
expect_text "element 50100 (float)"
expect_status 1 "$CUDA2CL" "${live[@]}" --port-exe wrong --capture-limit 0

# References of version 1 hold sums between their samples, and nothing of a graph.
against 0 version1/large none
expect_text "record it again"
against 1 version1/large lost
against 1 version1/graph none
expect_text "argument unseen of finish in a graph: a reference of version 1 does not hold it"
against 0 version1/graph none --ignore-data finish:unseen
against 1 version1/graph shown --ignore-data finish:unseen
