//! Writes records as JSON, in the form of `llvm-tblgen --dump-json`: with sorted keys.

use std::collections::BTreeMap;

use serde_core::ser::{Serialize, SerializeMap, Serializer};

use super::Records;
use super::print::Printed;
use super::store::{Data, RecordId, Store, Val};
use crate::source::SourceMap;

impl Records {
    /// The records as one line of JSON.
    pub fn to_json(&self, sources: &SourceMap) -> String {
        let json = serde_json::to_string(&Dump { records: self, sources });
        json.expect("every key is a string") + "\n"
    }
}

#[derive(Clone, Copy)]
struct Dump<'r> {
    records: &'r Records,
    sources: &'r SourceMap,
}

impl Serialize for Dump<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let store = &self.records.store;
        let mut ids: Vec<_> = store.originals().collect();
        ids.sort_unstable_by_key(|&id| store.record_name(id));
        let mut instances: BTreeMap<_, Vec<_>> =
            store.classes.keys().map(|&class| (store.name(class), Vec::new())).collect();
        for &id in &ids {
            for &class in &store.record_shape(id).classes {
                instances.entry(store.name(class)).or_default().push(store.record_name(id));
            }
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!instanceof", &instances)?;
        map.serialize_entry("!tablegen_json_version", &1)?;
        for id in ids {
            map.serialize_entry(store.record_name(id), &JsonRecord(*self, id))?;
        }
        map.end()
    }
}

struct JsonRecord<'r>(Dump<'r>, RecordId);

impl JsonRecord<'_> {
    fn locations(&self) -> Vec<String> {
        let Self(Dump { records, sources }, id) = *self;
        let places = records.store.places(Some(records.store.record(id).site));
        let location = |place| {
            let span = records.unit.span(place);
            let file = sources.path(span.file()).file_name().unwrap_or_default();
            format!("{}:{}", file.display(), sources.line(span).0)
        };
        places.map(location).collect()
    }
}

impl Serialize for JsonRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (store, id) = (&self.0.records.store, self.1);
        let shape = store.record_shape(id);
        let marked = shape.fields.iter().filter(|(_, field)| field.may_be_unknown);
        let classes = shape.classes.iter().map(|&class| store.name(class));
        let names = shape.fields.keys().map(|&name| store.name(name));
        let mut fields: Vec<_> = names.zip(store.field_values(id)).collect();
        fields.sort_unstable_by_key(|&(name, _)| name);

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!anonymous", &store.record(id).is_anonymous)?;
        map.serialize_entry(
            "!fields",
            &marked.map(|(&name, _)| store.name(name)).collect::<Vec<_>>(),
        )?;
        map.serialize_entry("!locs", &self.locations())?;
        map.serialize_entry("!name", store.record_name(id))?;
        map.serialize_entry("!superclasses", &classes.collect::<Vec<_>>())?;
        for (name, val) in fields {
            map.serialize_entry(name, &JsonValue(store, val.data))?;
        }
        map.end()
    }
}

struct JsonValue<'r>(&'r Store, Data);

impl Serialize for JsonValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(store, data) = *self;
        let json = |val: &Val| JsonValue(store, val.data);
        match data {
            Data::Unset => serializer.serialize_none(),
            Data::Int(int) => serializer.serialize_i64(int),
            Data::String(text) => serializer.serialize_str(store.str(text)),
            Data::Bits(id) | Data::List(id) => {
                serializer.collect_seq(store.elements(id).iter().map(json))
            }
            Data::Record(id) => {
                let name = store.record_name(id);
                serializer.collect_map([("def", name), ("kind", "def"), ("printable", name)])
            }
            Data::FieldBit(field, index) => {
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("index", &index)?;
                map.serialize_entry("kind", "varbit")?;
                map.serialize_entry("printable", &Printed(store, data).to_string())?;
                map.serialize_entry("var", store.name(field))?;
                map.end()
            }
            Data::Dag(id) => {
                let (head, arguments) = store.elements(id).split_at(2);
                let arguments =
                    arguments.chunks_exact(2).map(|pair| [json(&pair[0]), json(&pair[1])]);
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("args", &arguments.collect::<Vec<_>>())?;
                map.serialize_entry("kind", "dag")?;
                if let Data::String(name) = head[1].data {
                    map.serialize_entry("name", store.str(name))?;
                }
                map.serialize_entry("operator", &json(&head[0]))?;
                map.serialize_entry("printable", &Printed(store, data).to_string())?;
                map.end()
            }
        }
    }
}
