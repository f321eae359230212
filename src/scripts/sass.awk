# Turns the demangled output of `cuobjdump -res-usage -sass` into a table row for each kernel.
# These kernels have no loops, so a thread's outputs are the words that its stores hold.

function kernel_of(line) {
  sub(/^.*Function( :)? (void )?/, "", line)
  sub(/\(.*/, "", line)
  gsub(/true/, "1", line)
  gsub(/false/, "0", line)
  gsub(/ /, "", line)
  return line
}

/Function/ { kernel = kernel_of($0) }
/REG:/ { registers[kernel] = substr($1, 5) }

$1 ~ /^\/\*[0-9a-f]+\*\/$/ && !ended[kernel] {
  predicated = $2 ~ /^@/
  operation = predicated ? $3 : $2
  total[kernel]++
  if (operation ~ /^SHFL/) shuffles[kernel]++
  if (operation ~ /^LDG/) loads[kernel]++
  if (operation ~ /^(LDS|STS)/) shared[kernel]++
  if (operation ~ /^STG/) {
    stores[kernel]++
    outputs[kernel] += operation ~ /\.128/ ? 4 : operation ~ /\.64/ ? 2 : 1
  }
  # Only padding follows.
  if (operation ~ /^EXIT/ && !predicated) ended[kernel] = 1
}

END {
  for (k in outputs)
    if (k !~ /::|_any$/)
      printf "| %s | `%s` | %d | %d | %d | %d | %d | %d | %d | %.1f |\n", label, k, registers[k], total[k],
        shuffles[k], loads[k], stores[k], shared[k], outputs[k], total[k] / outputs[k]
}
