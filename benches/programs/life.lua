-- life.PRG, written in Lua.
local cell, around, born = {}, {}, 0
for y = 0, 49 do
  cell[y], around[y] = {}, {}
  for x = 0, 49 do cell[y][x], around[y][x] = 0, 0 end
end
cell[24][25], cell[24][26], cell[25][24], cell[25][25], cell[26][25] = 1, 1, 1, 1, 1
for _ = 1, 500 do
  for y = 1, 48 do
    for x = 1, 48 do
      local n = cell[y - 1][x - 1] + cell[y - 1][x] + cell[y - 1][x + 1] + cell[y][x - 1]
      around[y][x] = n + cell[y][x + 1] + cell[y + 1][x - 1] + cell[y + 1][x] + cell[y + 1][x + 1]
    end
  end
  for y = 1, 48 do
    for x = 1, 48 do
      local n = around[y][x]
      if n == 3 then
        cell[y][x], born = 1, born + 1
      elseif n ~= 2 then
        cell[y][x] = 0
      end
    end
  end
end
print(born)
