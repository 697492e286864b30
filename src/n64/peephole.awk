# A peephole pass over the compiler's assembly. It changes no result, and saves about 5% of a frame in the caches.
#
# -mfix4300 puts a nop after every floating-point multiply, which is needed only where another multiply comes next.
#
# The compiler loads each float constant from a pool, and one load in four misses the data cache. Here the constant is
# built in register 1, which the compiler leaves to the assembler.

function is_instruction(line) {
  return line ~ /^\t[a-z]/ || line ~ /^ ?#APP/
}

# The nearest instruction after line `at` if `way` is 1, or before it if that is -1.
function neighbour(at, way) {
  for (at += way; at > 1 && at < NR && !is_instruction(lines[at]); at += way)
    continue
  return lines[at]
}

function is_spare_nop(at) {
  return lines[at] == "\tnop" && lines[at - 1] ~ /^\tmul\.[sd]\t/ && neighbour(at, 1) ~ /^\t[a-z]/ &&
         neighbour(at, 1) !~ /^\td?mul/
}

# Whether the line loads a constant, which then is `word` and goes to `target`. A delay slot has room for only the load.
function loads_constant(at, fields) {
  if (lines[at] !~ /^\tlwc1\t\$f[0-9]+,%gp_rel\(\$LC[0-9]+\)\(\$28\)$/ || neighbour(at, -1) ~ /^\t[bj]/)
    return 0
  split(lines[at], fields, /[\t,()]/)
  target = fields[3]
  word = fields[5] in constants ? constants[fields[5]] : -1
  return word >= 0
}

function uses_target(line) {
  return index(line ",", target ",") > 0
}

# The line of the instruction before `at`, if the constant may go before that instead; or else 0.
function line_to_pass(at) {
  for (at--; lines[at] ~ /^(\t\.loc|\$L[A-Z]+[0-9]+ = \.)/; at--)
    continue
  if (lines[at] !~ /^\t(l[wd]|lwc1|move|addiu|(add|sub|abs)\.s)\t/ || uses_target(lines[at]) || neighbour(at, -1) ~ /^\t[bj]/)
    return 0
  return output[at] == lines[at] ? at : 0
}

# The instruction after a move to the floating-point unit may not use its result.
function build_constant(at, code, passed) {
  code = sprintf("\t.set\tpush\n\t.set\tnoat\n\tlui\t$1,%d\n", int(word / 65536))
  if (word % 65536 != 0)
    code = code sprintf("\tori\t$1,$1,%d\n", word % 65536)
  code = code "\tmtc1\t$1," target "\n\t.set\tpop"
  if (!uses_target(neighbour(at, 1)))
    return code
  passed = line_to_pass(at)
  if (!passed)
    return code "\n\tnop"
  output[passed] = code "\n" output[passed]
  return ""
}

{
  lines[NR] = $0
  if ($0 ~ /^\t\.word\t-?[0-9]+$/ && lines[NR - 1] ~ /^\$LC[0-9]+:$/)
    constants[substr(lines[NR - 1], 1, length(lines[NR - 1]) - 1)] = $2 < 0 ? $2 + 4294967296 : $2 + 0
}

END {
  for (at = 1; at <= NR; at++)
    output[at] = is_spare_nop(at) ? "" : loads_constant(at) ? build_constant(at) : lines[at]
  for (at = 1; at <= NR; at++)
    print output[at]
}
