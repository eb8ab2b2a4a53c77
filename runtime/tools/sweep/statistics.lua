-- A mean, and the interval that holds the true mean with 95% confidence.

local NORMAL = 1.959963984540054

-- Student's t at 97.5%, by degrees of freedom, as far as the series below is too coarse.
local STUDENT = {
  12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119, 2.3646243, 2.3060041,
  2.2621572, 2.2281389,
}

---Past the table, the Cornish-Fisher series is right to five figures.
---@param freedom integer
---@return number
local function student(freedom)
  local z, square = NORMAL, NORMAL * NORMAL
  local terms = {
    (square + 1) / 4,
    ((5 * square + 16) * square + 3) / 96,
    (((3 * square + 19) * square + 17) * square - 15) / 384,
    ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160,
  }
  local sum = 1
  for power, term in ipairs(terms) do
    sum = sum + term / freedom ^ power
  end
  return STUDENT[freedom] or z * sum
end

---Wilson's interval. Student's would claim that 10 wins out of 10 prove a share of exactly 1.
---@param share number
---@param count integer
---@return number low, number high
local function bound_share(share, count)
  local pull = NORMAL * NORMAL / count
  local middle = (share + pull / 2) / (1 + pull)
  local reach = NORMAL * math.sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull)
  return share == 0 and 0 or middle - reach, share == 1 and 1 or middle + reach
end

---The values are sorted first, so the result does not depend on the order in which they came.
---@param values (number|boolean)[]
---@return number mean, number? low, number? high One number bounds nothing.
return function(values)
  local numbers, count, is_share = {}, #values, true
  for index, value in ipairs(values) do
    is_share = is_share and type(value) == "boolean"
    numbers[index] = (value == true and 1 or value or 0) + 0.0
  end
  table.sort(numbers)
  local sum, squares = 0, 0
  for _, number in ipairs(numbers) do
    sum = sum + number
  end
  local mean = numbers[1] == numbers[count] and numbers[1] or sum / count
  if is_share then
    return mean, bound_share(mean, count)
  elseif count == 1 then
    return mean
  end
  for _, number in ipairs(numbers) do
    squares = squares + (number - mean) * (number - mean)
  end
  local reach = student(count - 1) * math.sqrt(squares / (count - 1) / count)
  return mean, mean - reach, mean + reach
end
