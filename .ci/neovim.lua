-- Edits a mod in Neovim, through Neovim's own client. `.ci/editors` runs it in an empty folder.

local PATIENCE_MS = 60000

--- Waits until `look` gives what is expected, and fails with what it gave last.
---@param what string
---@param expected any
---@param look fun(): any
local function expect(what, expected, look)
  local found ---@type any
  local function is_met()
    found = look()
    return vim.deep_equal(found, expected)
  end
  if not vim.wait(PATIENCE_MS, is_met, 20) then
    error(("%s: expected %s, found %s"):format(what, vim.inspect(expected), vim.inspect(found)), 2)
  end
  io.write("ok: ", what, "\n")
end

---@param path string
---@param lines string[]
local function write(path, lines)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(lines, path)
end

--- Replaces the first `old` in the buffer, and leaves the cursor at the start of `new`.
---@param old string
---@param new string
local function replace(old, new)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. old, "c") > 0, old)
  local row, column = vim.fn.line(".") - 1, vim.fn.col(".") - 1
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, { new })
  vim.fn.cursor(row + 1, column + 1)
end

--- The text under each diagnostic of a buffer.
---@param buffer integer
---@return string[]
local function underlined(buffer)
  return vim.tbl_map(function(found)
    return vim.api.nvim_buf_get_text(buffer, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, vim.diagnostic.get(buffer))
end

write("assets/sprites.ron", { '(sheet: "elves.png", frames: [1, 2' })
write("songs/pack.ron", { '(name: "songs", base: "elves")' })
write("songs/numbers.ron", {
  "(",
  '    values: {"song_ticks": "2 * 25"},',
  '    tiers: {"friend": (at_least: 40)},',
  '    moods: {"uplifted": (doc: "Has heard a song.", value: 6, ticks: 200)},',
  ")",
})
-- Windows line ends and an emoji come before the places that are edited.
write("songs/evenings.ron", {
  "(\r",
  "    rules: {\r",
  '        "evening_song": (\r',
  '            on: Nearby(every: "song_ticks", within: 2),\r',
  '            /* 🎵 */ when: "self.resting and bond.friend",\r',
  '            then: [Give("other.uplifted")],\r',
  "        ),\r",
  "    },\r",
  ")\r",
})

vim.cmd.edit("assets/sprites.ron")
local sprites = vim.api.nvim_get_current_buf()
vim.cmd.edit("songs/evenings.ron")
local evenings = vim.api.nvim_get_current_buf()
expect("the server starts", 1, function()
  return #vim.lsp.get_clients({ bufnr = evenings, name = "kith" })
end)
local client = vim.lsp.get_clients({ name = "kith" })[1]

replace("resting", "restng")
expect("a slip in unsaved text is underlined", { "restng" }, function()
  return underlined(evenings)
end)
replace("restng", "resting")
expect("the error goes when it is mended", {}, function()
  return underlined(evenings)
end)

expect("the game's other file is left alone", {}, function()
  return underlined(sprites)
end)

client:stop()
expect("the server stops when asked", true, function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
