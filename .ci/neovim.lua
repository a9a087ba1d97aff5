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

--- Puts the cursor at the start of the first `text` in the buffer.
---@param text string
local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, text)
end

--- Replaces the first `old` in the buffer, and leaves the cursor at the start of `new`.
---@param old string
---@param new string
local function replace(old, new)
  go_to(old)
  local row, column = vim.fn.line(".") - 1, vim.fn.col(".") - 1
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, { new })
  vim.fn.cursor(row + 1, column + 1)
end

--- Waits until a buffer holds some text.
---@param what string
---@param buffer integer
---@param text string
local function expect_text(what, buffer, text)
  expect(what, text, function()
    local all = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
    return all:find(text, 1, true) and text or all
  end)
end

---@param path string
---@return integer buffer
local function edit(path)
  vim.cmd.drop(path)
  return vim.api.nvim_get_current_buf()
end

--- The text under each diagnostic of a buffer.
---@param buffer integer
---@return string[]
local function underlined(buffer)
  return vim.tbl_map(function(found)
    return vim.api.nvim_buf_get_text(buffer, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, vim.diagnostic.get(buffer))
end

--- What the last command put in the quickfix list, as `file:line`. It closes the list.
---@return string[]
local function listed_places()
  local places = vim.tbl_map(function(place)
    return vim.fs.basename(vim.fn.bufname(place.bufnr)) .. ":" .. place.lnum
  end, vim.fn.getqflist())
  vim.cmd.cclose()
  table.sort(places)
  return places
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
write("songs/scenarios/quiet.ron", {
  '(characters: [(name: "Ada")], steps: [Run(1), Expect("Ada", "not self.uplifted")])',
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

local sprites = edit("assets/sprites.ron")
local evenings = edit("songs/evenings.ron")
expect("the server starts", 1, function()
  return #vim.lsp.get_clients({ bufnr = evenings, name = "kith" })
end)
local client = vim.lsp.get_clients({ name = "kith" })[1]

replace("resting", "restng")
expect("a slip in unsaved text is underlined", { "restng" }, function()
  return underlined(evenings)
end)
vim.lsp.buf.code_action({ apply = true })
expect_text("the quick fix mends it", evenings, '"self.resting and')
expect("the error goes", {}, function()
  return underlined(evenings)
end)

replace('bond.friend",', "bond. ")
vim.fn.cursor(0, vim.fn.col(".") + #"bond.")
expect("a half-typed formula is completed with what a bond has", { friend = true, resting = false }, function()
  local at = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local items = assert(client:request_sync("textDocument/completion", at, PATIENCE_MS)).result
  local labels = vim.tbl_map(function(item)
    return item.label
  end, items)
  return { friend = vim.list_contains(labels, "friend"), resting = vim.list_contains(labels, "resting") }
end)
replace("bond. ", 'bond.friend",')

-- At its first letter, Neovim would also count the token that ends there.
go_to("riend")
expect("a name in a formula has its colour", "enumMember", function()
  return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos() or {}, 1, "type")
end)

go_to("uplifted")
vim.lsp.buf.hover()
expect("hover opens a window", true, function()
  return vim.b.lsp_floating_preview ~= nil
end)
expect_text("it has the doc", vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), "Has heard a song")

vim.lsp.buf.references()
expect("references are in rule files and scenarios", { "evenings.ron:6", "numbers.ron:4", "quiet.ron:1" }, listed_places)

edit("songs/evenings.ron")
go_to("resting")
vim.lsp.buf.definition()
expect("a definition opens in a built-in pack", { "resting", true }, function()
  return { vim.fn.expand("<cword>"), vim.api.nvim_buf_get_name(0):find("built-in", 1, true) ~= nil }
end)

local numbers = edit("songs/numbers.ron")
expect("hints give a constant and an override", { "= 50", "was 50" }, function()
  local labels = vim.tbl_map(function(found)
    local label = found.inlay_hint.label
    return type(label) == "string" and label or label[1].value
  end, vim.lsp.inlay_hint.get({ bufnr = numbers }))
  table.sort(labels)
  return labels
end)

local quiet = edit("songs/scenarios/quiet.ron")
expect("a lens says that the scenario passes", "✓ Passes: 1 expectation checked", function()
  return vim.tbl_get(vim.lsp.codelens.get({ bufnr = quiet }), 1, "lens", "command", "title")
end)

-- This stands in for the user, who takes the first thing that is offered.
---@diagnostic disable-next-line: duplicate-set-field
vim.ui.select = function(items, _, on_choice)
  vim.schedule(function()
    on_choice(items[1], 1)
  end)
end
edit("songs/evenings.ron")
go_to("uplifted")
vim.lsp.buf.rename("cheered")
expect_text("rename reaches the rule", evenings, 'Give("other.cheered")')
expect_text("rename reaches the scenario", quiet, "not self.cheered")
expect_text("rename offers to keep the old name for saves", numbers, 'formerly: ["uplifted"]')

expect("the game's other file is left alone", {}, function()
  return underlined(sprites)
end)

client:stop()
expect("the server stops when asked", true, function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
