#include "protocol/frames/schema/catalogue_codec.h"

namespace phalanx::frames {
namespace {

// Texts and lists are written in statements of their own, since the order of arguments is the
// compiler's.
class CatalogueWriter {
 public:
  explicit CatalogueWriter(Builder& out) : out_(out) {}

  auto write(const WeaponInfo& weapon) {
    const auto name = out_.CreateString(weapon.name);
    return schema::CreateWeaponInfo(out_, name, weapon.damage, weapon.heal, weapon.damage_type,
                                    weapon.range_cm, weapon.min_range_cm, weapon.arc_rad,
                                    weapon.area_radius_cm, weapon.cooldown_s, weapon.ammunition,
                                    weapon.is_missile, static_cast<schema::Affects>(weapon.affects),
                                    numbers(weapon.statuses));
  }

  auto write(const TypeInfo& type) {
    const auto name = out_.CreateString(type.name);
    const auto armour = numbers(type.armour);
    const auto price = numbers(type.price);
    const auto bounty = numbers(type.bounty);
    const auto income = numbers(type.income_per_s);
    const auto weapons =
        write_each(out_, type.weapons, [this](const WeaponInfo& weapon) { return write(weapon); });
    const auto auras = write_structs(out_, type.auras);
    const auto abilities = numbers(type.abilities);
    const auto trains = numbers(type.trains);
    const auto researches = numbers(type.researches);
    return schema::CreateTypeInfo(out_, name, type.is_building, type.radius_cm, type.half_length_cm,
                                  type.health, type.speed_cm_s, type.sight_cm, armour, type.shield,
                                  type.morale, type.cost, price, bounty, income, type.build_s,
                                  type.squad_size, weapons, auras, abilities, trains, researches);
  }

  auto write(const ResourceInfo& resource) {
    return schema::CreateResourceInfo(out_, out_.CreateString(resource.name), resource.max);
  }

  auto write(const StatusInfo& status) {
    const auto name = out_.CreateString(status.name);
    return schema::CreateStatusInfo(
        out_, name, status.duration_s, status.max_stacks, status.speed_factor, status.damage_factor,
        status.attack_rate_factor, status.range_factor, status.damage_taken_factor,
        status.health_per_s, status.morale, numbers(status.income_per_s));
  }

  auto write(const AbilityInfo& ability) {
    const auto name = out_.CreateString(ability.name);
    const auto effect = write(ability.effect);
    return schema::CreateAbilityInfo(out_, name, static_cast<schema::AbilityTarget>(ability.target),
                                     effect, numbers(ability.price), ability.is_automatic,
                                     ability.is_cast_together, ability.summon,
                                     ability.summon_count);
  }

  auto write(const UpgradeInfo& upgrade) {
    const auto name = out_.CreateString(upgrade.name);
    return schema::CreateUpgradeInfo(out_, name, upgrade.status, upgrade.max_level,
                                     numbers(upgrade.price), upgrade.build_s);
  }

  auto write(const PlaceableInfo& placeable) {
    const auto name = out_.CreateString(placeable.name);
    const auto footprint = to_wire(placeable.footprint);
    return schema::CreatePlaceableInfo(out_, placeable.obstacle, name, &footprint,
                                       placeable.height_cm, placeable.health, placeable.cost,
                                       numbers(placeable.price), placeable.build_s);
  }

  auto write(const Allowance& allowance) {
    const auto types = numbers(allowance.types);
    const auto area = to_wire(allowance.area);
    return schema::CreateAllowance(out_, types, numbers(allowance.obstacles), &area,
                                   allowance.budget);
  }

  auto write(const NamedArea& named) {
    const auto area = to_wire(named.area);
    return schema::CreateNamedArea(out_, out_.CreateString(named.name), &area);
  }

  auto write(const FieldInfo& field) {
    return schema::CreateFieldInfo(out_, out_.CreateString(field.name),
                                   static_cast<schema::FieldScope>(field.scope), field.is_public);
  }

 private:
  template <class Number>
  ListOffset<Number> numbers(const std::vector<Number>& values) {
    return write_array<Number>(out_, values);
  }

  Builder& out_;
};

class CatalogueReader {
 public:
  explicit CatalogueReader(BoundedReader& in) : in_(in) {}

  std::string read(const flatbuffers::String& text) { return in_.read_text(&text); }

  WeaponInfo read(const schema::WeaponInfo& wire) {
    return {in_.read_text(wire.name()),
            wire.damage(),
            wire.heal(),
            wire.damage_type(),
            wire.range_cm(),
            wire.min_range_cm(),
            wire.arc_rad(),
            wire.area_radius_cm(),
            wire.cooldown_s(),
            wire.ammunition(),
            wire.is_missile(),
            static_cast<Affects>(wire.affects()),
            numbers(wire.statuses())};
  }

  TypeInfo read(const schema::TypeInfo& wire) {
    return {in_.read_text(wire.name()),
            wire.is_building(),
            wire.radius_cm(),
            wire.half_length_cm(),
            wire.health(),
            wire.speed_cm_s(),
            wire.sight_cm(),
            numbers(wire.armour()),
            wire.shield(),
            wire.morale(),
            wire.cost(),
            numbers(wire.price()),
            numbers(wire.bounty()),
            numbers(wire.income_per_s()),
            wire.build_s(),
            wire.squad_size(),
            in_.read_each(wire.weapons(),
                          [this](const schema::WeaponInfo& weapon) { return read(weapon); }),
            in_.read_structs<AuraInfo>(wire.auras()),
            numbers(wire.abilities()),
            numbers(wire.trains()),
            numbers(wire.researches())};
  }

  ResourceInfo read(const schema::ResourceInfo& wire) {
    return {in_.read_text(wire.name()), wire.max()};
  }

  StatusInfo read(const schema::StatusInfo& wire) {
    return {in_.read_text(wire.name()),  wire.duration_s(),
            wire.max_stacks(),           wire.speed_factor(),
            wire.damage_factor(),        wire.attack_rate_factor(),
            wire.range_factor(),         wire.damage_taken_factor(),
            wire.health_per_s(),         wire.morale(),
            numbers(wire.income_per_s())};
  }

  AbilityInfo read(const schema::AbilityInfo& wire) {
    in_.require(wire.effect() != nullptr);
    return {in_.read_text(wire.name()),
            static_cast<AbilityTarget>(wire.target()),
            wire.effect() != nullptr ? read(*wire.effect()) : WeaponInfo{},
            numbers(wire.price()),
            wire.is_automatic(),
            wire.is_cast_together(),
            wire.summon(),
            wire.summon_count()};
  }

  UpgradeInfo read(const schema::UpgradeInfo& wire) {
    return {in_.read_text(wire.name()), wire.status(), wire.max_level(), numbers(wire.price()),
            wire.build_s()};
  }

  PlaceableInfo read(const schema::PlaceableInfo& wire) {
    return {wire.obstacle(),
            in_.read_text(wire.name()),
            in_.read_struct(wire.footprint()),
            wire.height_cm(),
            wire.health(),
            wire.cost(),
            numbers(wire.price()),
            wire.build_s()};
  }

  Allowance read(const schema::Allowance& wire) {
    return {numbers(wire.types()), numbers(wire.obstacles()), in_.read_struct(wire.area()),
            wire.budget()};
  }

  NamedArea read(const schema::NamedArea& wire) {
    return {in_.read_text(wire.name()), in_.read_struct(wire.area())};
  }

  FieldInfo read(const schema::FieldInfo& wire) {
    return {in_.read_text(wire.name()), static_cast<FieldScope>(wire.scope()), wire.is_public()};
  }

 private:
  template <class Number>
  std::vector<Number> numbers(const flatbuffers::Vector<Number>* list) {
    std::vector<Number> values;
    in_.read_array(list, values);
    return values;
  }

  BoundedReader& in_;
};

}  // namespace

flatbuffers::Offset<schema::Catalogue> write_catalogue(Builder& builder,
                                                       const Catalogue& catalogue) {
  CatalogueWriter writer(builder);
  const auto tables = [&](const auto& items) {
    return write_each(builder, items, [&](const auto& item) { return writer.write(item); });
  };
  const auto alliances = builder.CreateVectorOfStrings(catalogue.alliances);
  const auto damage_types = builder.CreateVectorOfStrings(catalogue.damage_types);
  const auto types = tables(catalogue.types);
  const auto resources = tables(catalogue.resources);
  const auto statuses = tables(catalogue.statuses);
  const auto abilities = tables(catalogue.abilities);
  const auto upgrades = tables(catalogue.upgrades);
  const auto placeables = tables(catalogue.placeables);
  const auto allowances = tables(catalogue.allowances);
  const auto areas = tables(catalogue.areas);
  const auto custom_orders = builder.CreateVectorOfStrings(catalogue.custom_orders);
  const auto fields = tables(catalogue.fields);
  return schema::CreateCatalogue(builder, catalogue.rules_version, catalogue.time_limit_ticks,
                                 alliances, damage_types, types, resources, statuses, abilities,
                                 upgrades, placeables, allowances, areas, custom_orders, fields);
}

Catalogue read_catalogue(BoundedReader& reader, const schema::Catalogue& wire) {
  CatalogueReader entries(reader);
  const auto tables = [&](const auto* list) {
    return reader.read_each(list, [&](const auto& entry) { return entries.read(entry); });
  };
  return {wire.rules_version(),         wire.time_limit_ticks(),   tables(wire.alliances()),
          tables(wire.damage_types()),  tables(wire.types()),      tables(wire.resources()),
          tables(wire.statuses()),      tables(wire.abilities()),  tables(wire.upgrades()),
          tables(wire.placeables()),    tables(wire.allowances()), tables(wire.areas()),
          tables(wire.custom_orders()), tables(wire.fields())};
}

}  // namespace phalanx::frames
