#include "protocol/lockstep/compression.h"
#include "protocol/lockstep/fields.h"
#include "protocol/lockstep/planes.h"
#include "protocol/lockstep/unpacker.h"

namespace phalanx::lockstep {
namespace {

constexpr std::size_t kPlanes = sizeof(std::int32_t);

Offset<fb::rules::SnapshotColumn> write_column(Builder& builder,
                                               const sim::SnapshotColumn& column) {
  const auto name = builder.CreateString(column.name);
  std::uint8_t* storage = nullptr;
  const auto planes = builder.CreateUninitializedVector(column.values.size() * kPlanes, &storage);
  split_into_planes<std::int32_t>(column.values, storage);
  return fb::rules::CreateSnapshotColumn(builder, name, planes);
}

Offset<fb::rules::SnapshotTable> write_table(Builder& builder, const sim::SnapshotTable& table) {
  const auto name = builder.CreateString(table.name);
  return fb::rules::CreateSnapshotTable(builder, name,
                                        write_list(builder, table.columns, write_column));
}

sim::SnapshotColumn unpack_column(Unpacker& in, const fb::rules::SnapshotColumn* stored) {
  sim::SnapshotColumn column{.name = in.text(stored->name())};
  const std::size_t bytes = stored->planes()->size();
  if (bytes % kPlanes != 0) in.refuse("a column ends in the middle of a value");
  if (in.spend(bytes))
    column.values = join_planes<std::int32_t>(stored->planes()->data(), bytes / kPlanes);
  return column;
}

sim::SnapshotTable unpack_table(Unpacker& in, const fb::rules::SnapshotTable* stored) {
  sim::SnapshotTable table{.name = in.text(stored->name()),
                           .columns = in.list(stored->columns(), unpack_column)};
  for (const sim::SnapshotColumn& column : table.columns) {
    if (column.values.size() != table.columns.front().values.size()) {
      in.refuse("the columns of a table differ in length");
    }
  }
  return table;
}

Decoded<sim::Snapshot> unpack_snapshot(const Bytes& buffer) {
  const auto* stored = verified_root<fb::rules::Snapshot>(buffer);
  if (stored == nullptr) return tl::make_unexpected("it is malformed");
  constexpr std::size_t kRoomForContainersBytes = std::size_t{1} << 20;
  Unpacker in(buffer.size() + kRoomForContainersBytes);
  return in.finish(sim::Snapshot{in.list(stored->tables(), unpack_table)});
}

}  // namespace

Bytes encode_snapshot(const sim::Snapshot& snapshot) {
  Builder builder;
  const auto tables = write_list(builder, snapshot.tables, write_table);
  builder.Finish(fb::rules::CreateSnapshot(builder, tables));
  return compress({builder.GetBufferPointer(), builder.GetSize()});
}

Decoded<sim::Snapshot> decode_snapshot(std::span<const std::uint8_t> bytes, std::size_t max_bytes) {
  return decompress(bytes, max_bytes)
      .and_then(unpack_snapshot)
      .map_error([](const std::string& cause) { return "bad snapshot: " + cause; });
}

Offset<fb::rules::Cells> write_cells(Builder& builder, std::span<const sim::CellMembers> cells) {
  std::vector<fb::WorldPoint> places;
  std::vector<std::uint32_t> sizes;
  std::vector<std::int32_t> uids;
  for (const sim::CellMembers& members : cells) {
    places.push_back(write_point(members.cell));
    sizes.push_back(static_cast<std::uint32_t>(members.uids.size()));
    for (const sim::Uid uid : members.uids) uids.push_back(raw(uid));
  }
  return fb::rules::CreateCellsDirect(builder, &places, &sizes, &uids);
}

Decoded<std::vector<sim::CellMembers>> read_cells(const fb::rules::Cells& table) {
  std::uint64_t total = 0;
  for (const std::uint32_t size : *table.sizes()) total += size;
  if (table.sizes()->size() != table.cells()->size() || total != table.uids()->size()) {
    return tl::make_unexpected("the lists of cells, sizes and UIDs do not fit each other");
  }
  std::vector<sim::CellMembers> cells(table.cells()->size());
  flatbuffers::uoffset_t next_uid = 0;
  for (flatbuffers::uoffset_t index = 0; index < cells.size(); ++index) {
    cells[index].cell = read_point(table.cells()->Get(index));
    cells[index].uids.resize(table.sizes()->Get(index));
    for (sim::Uid& uid : cells[index].uids) uid = sim::Uid{table.uids()->Get(next_uid++)};
  }
  return cells;
}

}  // namespace phalanx::lockstep
