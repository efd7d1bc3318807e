# No report or reference replaces something that verify reads, and nothing is written elsewhere.
mkdir -p tree/data tree/port/cuda2cl
cd tree || exit
cp "$SOURCE_DIR"/examples/saxpy/{main.cu,reference.c2cl} .
echo '#include "table.inc"' >>main.cu
for file in table.inc data/mesh values.txt piped.txt my.rules port/main.cu.cl programs.txt; do
    echo "// $file" >"$file"
done
echo main.cu >programs.txt
cp "$(type -P true)" program
ln -s main.cu soft
ln main.cu hard
cd ..
cp -a tree pristine

refused() {
    (cd tree && "$CUDA2CL" "${@:2}" <piped.txt) >out 2>&1 && fail "accepted: ${*:2}"
    expect_text "$1"
    diff -r pristine tree || fail "changed by: ${*:2}"
}
both="is both an input and the output"
check=(verify main.cu --against reference.c2cl --runs 0)
for file in main.cu ./data/../main.cu soft hard table.inc reference.c2cl piped.txt; do
    refused "$both" "${check[@]}" --html "$file"
done
refused "$both" "${check[@]}" --json reference.c2cl
refused "$both" "${check[@]}" --junit values.txt -- --values=values.txt
refused "$both" "${check[@]}" --json values.txt --stdin values.txt
refused "$both" "${check[@]}" --json my.rules --rules my.rules
refused "$both" "${check[@]}" --json program --port-exe program
refused "$both" verify main.cu --record main.cu
refused "$both" verify --directory data ../main.cu --json main.cu
refused "$both" bench main.cu --json main.cu
refused "$both" bench --list programs.txt --json programs.txt
refused "is part of the input 'data'" "${check[@]}" --json data/mesh --input data
refused "is part of the input 'port'" "${check[@]}" --html port/main.cu.cl --port port
refused "named for two outputs" "${check[@]}" --json report --html report
refused "the folder is not empty" verify main.cu --pack data

# At the root, `..` stays in place. In a scratch folder or a pack it would lead outside.
above=$(printf '../%.0s' {1..40})${PWD#/}
refused "give a relative path" "${check[@]}" --output "$above/made/file"
(cd tree && "$CUDA2CL" verify "$above/tree/main.cu" --port-exe program --pack ../pack) >out 2>&1 &&
    fail "it was packed"
expect_text "leads above the root folder"
diff -r pristine tree

# An earlier report is replaced.
echo old >report.json
expect_status 1 "$CUDA2CL" verify tree/main.cu --port-exe tree/program --runs 0 \
    --against tree/reference.c2cl --json report.json
expect_text MISMATCH report.json
