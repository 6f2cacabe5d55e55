#include "client/cli/sweep/results.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "client/cli/output/csv.h"
#include "client/cli/output/text.h"
#include "client/cli/sweep/grid.h"
#include "config/reader/decimal.h"

namespace phalanx::cli::sweep {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view kAlivePrefix = "alive_";
constexpr std::string_view kLapsedColumn = "orders_lapsed";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::ptrdiff_t kColumnsBeforeKeys = 3;

Cells column_names(const Identity& sweep) {
  Cells names{"battle", "setting", "seed"};
  names.insert(names.end(), sweep.keys.begin(), sweep.keys.end());
  names.insert(names.end(), {"winner", "ending", "ticks", "duration_s"});
  for (const std::string& name : sweep.alliances) names.push_back(std::string(kAlivePrefix) + name);
  if (sweep.has_orders) names.emplace_back(kLapsedColumn);
  // The last has a fixed length, so a row that was cut short never passes for a whole one.
  names.insert(names.end(),
               {"state_hash", "grid_hash", "rerun", "scenario", "sweep_battles", "sweep_id"});
  return names;
}

std::string csv_line(const Cells& cells) {
  std::string line;
  for (const std::string& cell : cells) line += csv_text(cell) + ',';
  line.back() = '\n';
  return line;
}

std::optional<Identity> parse_header(const Cells& names) {
  const auto winner = std::find(names.begin(), names.end(), "winner");
  if (winner - names.begin() < kColumnsBeforeKeys) return std::nullopt;
  Identity sweep{.keys = {names.begin() + kColumnsBeforeKeys, winner}};
  for (auto name = winner; name != names.end(); ++name) {
    if (*name == kLapsedColumn) sweep.has_orders = true;
    if (name->starts_with(kAlivePrefix)) {
      sweep.alliances.push_back(name->substr(kAlivePrefix.size()));
    }
  }
  return names == column_names(sweep) ? std::optional(sweep) : std::nullopt;
}

// Takes a row's cells in order, and remembers the first that is wrong.
class CellReader {
 public:
  CellReader(const Cells& names, const Cells& cells) : names_(names), cells_(cells) {}

  const std::string& text() { return cells_[next_++]; }

  template <class Number>
  Number number(Number max = std::numeric_limits<Number>::max()) {
    const std::string& cell = text();
    Number value = 0;
    const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    const bool whole_cell = error == std::errc{} && stop == cell.data() + cell.size();
    expect(whole_cell && value >= 0 && value <= max, "a number that a sweep writes");
    return value;
  }

  double seconds() {
    const double value = config::parse_decimal(text()).value_or(-1);
    expect(value >= 0 && value <= std::numeric_limits<std::int32_t>::max(),
           "a number that a sweep writes");
    return value;
  }

  const std::string& hash() {
    const std::string& cell = text();
    expect(cell.size() == 16 && cell.find_first_not_of("0123456789abcdef") == std::string::npos,
           "16 hex digits; a spreadsheet may have taken it for a number");
    return cell;
  }

  // Of the cell that was taken last.
  void expect(bool holds, const std::string& what) {
    if (holds || !error_.empty()) return;
    error_ = names_[next_ - 1] + ": '" + cells_[next_ - 1] + "' is not " + what;
  }

  const std::string& error() const { return error_; }

 private:
  const Cells& names_;
  const Cells& cells_;
  std::size_t next_ = 0;
  std::string error_;
};

// The first row completes `sweep`, and the others must agree with it.
tl::expected<Row, std::string> parse_row(std::string_view line, Identity& sweep) {
  const Cells names = column_names(sweep);
  const std::optional<Cells> cells = split_csv_line(line);
  if (!cells || cells->size() != names.size()) {
    return tl::unexpected("expected " + std::to_string(names.size()) + " cells");
  }
  CellReader read(names, *cells);
  Row row;
  row.battle = read.number(kMaxBattles - 1);
  row.setting = read.number(kMaxSettings - 1);
  row.seed = read.number<std::int64_t>();
  while (row.values.size() < sweep.keys.size()) row.values.push_back(read.text());
  row.winner = read.text();
  read.expect(row.winner.empty() || std::ranges::count(sweep.alliances, row.winner) > 0,
              "one of the sweep's alliances");
  row.ending = read.text();
  row.ticks = read.number<std::int64_t>();
  row.duration_s = read.seconds();
  while (row.alive.size() < sweep.alliances.size()) {
    row.alive.push_back(read.number<std::int32_t>());
  }
  if (sweep.has_orders) row.orders_lapsed = read.number<std::int32_t>();
  row.state_hash = read.hash();
  row.grid_hash = read.hash();
  row.rerun = read.text();

  Identity claimed = sweep;
  claimed.scenario_name = read.text();
  claimed.battles = read.number(kMaxBattles);
  read.expect(claimed.battles > row.battle, "above the battle's number");
  claimed.id = read.hash();
  if (!read.error().empty()) return tl::unexpected(read.error());
  if (const std::string flags = setting_flags(sweep, row);
      (row.rerun + " ").find(flags + " ") == std::string::npos) {
    return tl::unexpected("a cell of battle " + std::to_string(row.battle) +
                          " has been changed: its cells say" + flags + ", but it was played by " +
                          row.rerun);
  }
  if (!sweep.absorb(claimed)) return tl::make_unexpected("a row of another sweep");
  return row;
}

// Takes the next line off `text`, without its ending.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace

bool Identity::absorb(const Identity& other) {
  if (id.empty()) *this = other;
  if (id != other.id || keys != other.keys || alliances != other.alliances ||
      has_orders != other.has_orders || scenario_name != other.scenario_name)
    return false;
  battles = std::max(battles, other.battles);
  return true;
}

OrFailure<void> Results::add(const Row& row) {
  const Row& kept = rows.try_emplace(row.battle, row).first->second;
  for (const std::int64_t battle :
       {battle_of_setting.try_emplace(row.setting, row.battle).first->second,
        battle_of_values.try_emplace(row.values, row.battle).first->second, row.battle}) {
    const Row& other = rows.at(battle);
    if (other.setting == row.setting && other.values == row.values) continue;
    return fail(ExitStatus::kBadInput,
                "a cell has been changed: battles " + std::to_string(battle) + " and " +
                    std::to_string(row.battle) + " disagree on which setting has which values");
  }
  if (kept.state_hash == row.state_hash && kept.grid_hash == row.grid_hash) return {};
  return fail(ExitStatus::kMismatch, "battle " + std::to_string(row.battle) +
                                         " ended on two different hashes, with states " +
                                         kept.state_hash + " and " + row.state_hash + ": " +
                                         row.rerun);
}

OrFailure<void> Results::add_all(const Results& other, const std::string& name) {
  if (other.rows.empty()) return {};
  if (!sweep.absorb(other.sweep)) {
    return fail(ExitStatus::kBadInput,
                name + " holds a different sweep: its scenario, first seed or settings differ");
  }
  for (const auto& [battle, row] : other.rows) {
    if (const auto added = add(row); !added) {
      return fail(added.error().status, name + ": " + added.error().message);
    }
  }
  return {};
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-./=").find(letter) != std::string::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string setting_flags(const Identity& sweep, const Row& row) {
  std::string flags;
  for (std::size_t key = 0; key < sweep.keys.size(); ++key) {
    flags += " --set " + shell_word(sweep.keys[key] + "=" + row.values[key]);
  }
  return flags + " --set seed=" + std::to_string(row.seed);
}

std::string format_header(const Identity& sweep) { return csv_line(column_names(sweep)); }

std::string format_row(const Identity& sweep, const Row& row) {
  Cells cells{std::to_string(row.battle), std::to_string(row.setting), std::to_string(row.seed)};
  cells.insert(cells.end(), row.values.begin(), row.values.end());
  cells.insert(cells.end(),
               {row.winner, row.ending, std::to_string(row.ticks), three_decimals(row.duration_s)});
  for (const std::int64_t units : row.alive) cells.push_back(std::to_string(units));
  if (sweep.has_orders) cells.push_back(std::to_string(row.orders_lapsed));
  cells.insert(cells.end(), {row.state_hash, row.grid_hash, row.rerun, sweep.scenario_name,
                             std::to_string(sweep.battles), sweep.id});
  return csv_line(cells);
}

OrFailure<ParsedResults> parse_results(std::string_view csv, const std::string& name) {
  std::string_view rest = csv.substr(csv.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  const std::string_view header = take_line(rest);
  const std::optional<Identity> sweep = parse_header(split_csv_line(header).value_or(Cells{}));
  if (!sweep) {
    return fail(ExitStatus::kBadInput,
                name + ":1: expected the header that a sweep writes, in UTF-8 with commas");
  }

  ParsedResults parsed{.results = {*sweep}, .intact_bytes = csv.size()};
  for (std::size_t number = 2; !rest.empty(); ++number) {
    const std::size_t start = csv.size() - rest.size();
    const std::string_view line = take_line(rest);
    if (line.find_first_not_of(", \t") == std::string_view::npos) continue;
    const std::string where = name + ":" + std::to_string(number) + ": ";
    const auto row = parse_row(line, parsed.results.sweep);
    if (!row && rest.empty() && !csv.ends_with('\n')) {
      parsed.intact_bytes = start;
    } else if (!row) {
      return fail(ExitStatus::kBadInput, where + row.error());
    } else if (const auto added = parsed.results.add(*row); !added) {
      return fail(added.error().status, where + added.error().message);
    }
  }
  return parsed;
}

}  // namespace phalanx::cli::sweep
