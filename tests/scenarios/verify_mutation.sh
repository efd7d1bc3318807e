# A small sample of the faults that tests/mutation can plant. Those that change a result are caught.
for name in saxpy blur templates; do
    printf '%s "%s"\n' "$name" "$SOURCE_DIR/examples/$name/main.cu"
done >programs.txt
expect_status 0 python3 -B "$SOURCE_DIR/tests/mutation/mutate.py" programs.txt --cuda2cl "$CUDA2CL" \
    --references "$SOURCE_DIR/examples/NAME/reference.c2cl" --faults 4 --seed 1 --timeout 60
expect_text "12 faults in 3 programs; 0 missed"
# The fourth column counts the wrong results.
awk '$1 == "all" { split($4, counts, "/"); exit counts[2] < 6 }' out || fail "too few: $(cat out)"
