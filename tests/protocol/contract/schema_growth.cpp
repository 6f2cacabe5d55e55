#include "tests/protocol/contract/schema_growth.h"

#include <flatbuffers/reflection_generated.h>

#include <map>
#include <sstream>

#include "tests/end_to_end/harness/process.h"

// `flatc --conform` passes a dropped last field, a grown struct and more. So each schema is also
// boiled down to the facts that its readers rely on, and every kept fact must still hold.
namespace phalanx::contract {
namespace {

using Facts = std::map<std::string, std::string>;  // by subject

std::string type_name(const reflection::Schema& schema, const reflection::Type& type) {
  std::ostringstream name;
  name << EnumNameBaseType(type.base_type());
  if (type.element() != reflection::None) name << " of " << EnumNameBaseType(type.element());
  if (type.fixed_length() > 0) name << " times " << type.fixed_length();
  if (type.index() >= 0) {
    const bool object = type.base_type() == reflection::Obj || type.element() == reflection::Obj;
    name << ' '
         << (object ? schema.objects()->Get(type.index())->name()->str()
                    : schema.enums()->Get(type.index())->name()->str());
  }
  return name.str();
}

std::string describe_field(const reflection::Schema& schema, const reflection::Field& field) {
  std::ostringstream text;
  text << type_name(schema, *field.type()) << " at " << field.offset() << ", default "
       << field.default_integer() << '/' << std::hexfloat << field.default_real()
       << (field.optional() ? ", optional" : "") << (field.deprecated() ? ", deprecated" : "");
  return text.str();
}

void note_object(const reflection::Schema& schema, const reflection::Object& object, Facts& facts) {
  std::string shape = object.is_struct()
                          ? "a struct of " + std::to_string(object.bytesize()) +
                                " bytes, aligned to " + std::to_string(object.minalign())
                          : "a table";
  for (const reflection::Field* field : *object.fields()) {
    facts[object.name()->str() + "." + field->name()->str()] = describe_field(schema, *field);
    // An old writer would leave out a new one of these.
    if (field->required() || object.is_struct()) shape += ", needs " + field->name()->str();
  }
  facts[object.name()->str()] = shape;
}

Facts facts_of(const std::filesystem::path& file) {
  const harness::Scratch scratch;
  harness::Process flatc(FLATC_PROGRAM, {"--binary", "--schema", "-o", scratch.path(""), file});
  if (flatc.wait() != 0) throw std::runtime_error(flatc.out() + flatc.err());
  const std::string bytes = harness::read_file(scratch.path(file.stem().string() + ".bfbs"));
  const reflection::Schema& schema = *reflection::GetSchema(bytes.data());

  Facts facts{{"the file identifier", '"' + flatbuffers::GetString(schema.file_ident()) + '"'}};
  if (schema.root_table() != nullptr) facts["the root type"] = schema.root_table()->name()->str();
  for (const reflection::Object* object : *schema.objects()) note_object(schema, *object, facts);
  for (const reflection::Enum* choice : *schema.enums()) {
    facts[choice->name()->str()] = EnumNameBaseType(choice->underlying_type()->base_type());
    for (const reflection::EnumVal* value : *choice->values()) {
      facts[choice->name()->str() + "." + value->name()->str()] =
          std::to_string(value->value()) +
          (choice->is_union() ? " " + type_name(schema, *value->union_type()) : "");
    }
  }
  return facts;
}

void compare_schema(const std::filesystem::path& kept, const std::filesystem::path& present,
                    std::vector<std::string>& changes) {
  const std::string file = kept.filename().string() + ": ";
  if (!exists(present)) return changes.push_back(file + "it is gone");

  harness::Process conform(FLATC_PROGRAM, {"--conform", kept, present});
  if (conform.wait() != 0) changes.push_back(file + "flatc --conform fails: " + conform.err());

  const Facts now = facts_of(present);
  for (const auto& [subject, fact] : facts_of(kept)) {
    const std::string found = now.contains(subject) ? now.at(subject) : "gone";
    if (found == fact) continue;
    changes.push_back(
        (std::ostringstream() << file << subject << " was " << fact << ", and is " << found).str());
  }
}

}  // namespace

std::vector<std::string> breaking_changes(const std::filesystem::path& kept,
                                          const std::filesystem::path& present) {
  if (is_empty(kept)) return {kept.string() + " holds no schema"};
  std::vector<std::string> changes;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(kept)) {
    compare_schema(file, present / file.filename(), changes);
  }
  return changes;
}

}  // namespace phalanx::contract
