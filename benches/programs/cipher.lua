-- cipher.PRG, written in Lua.
local text, sum = "PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS", 0
local byte, char, find, sub = string.byte, string.char, string.find, string.sub
for _ = 1, 20000 do
  local out = ""
  for i = 0, #text - 1 do
    local c = sub(text, i + 1, i + 1)
    if c ~= " " then c = char(65 + (byte(c) + i) % 26) end
    out = out .. c
  end
  text = out
  sum = sum + (find(text, "E", 1, true) or 0) - 1
end
print(sum)
