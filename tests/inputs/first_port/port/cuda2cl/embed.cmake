# Writes the bytes of INPUT to OUTPUT as the initialiser of a C string.
file(READ "${INPUT}" digits HEX)
string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${digits}")
file(WRITE "${OUTPUT}" "${bytes}0\n")
