-- collatz.PRG, written in Lua.
local longest = 0
for _ = 1, 100 do
  for start = 1, 699 do
    local n, steps = start, 0
    while n ~= 1 do
      if n % 2 == 1 then n = 3 * n + 1 else n = n / 2 end
      steps = steps + 1
    end
    if steps > longest then longest = steps end
  end
end
print(longest)
