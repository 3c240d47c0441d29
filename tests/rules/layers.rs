//! The shape of the source: which file may import which, and what each layer may say.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use syn::visit::{self, Visit};

type Module = Vec<String>;

/// Each may import only those after it. The three games are one layer, and do not import each other.
const LAYERS: [&[&str]; 10] = [
    &["cli"],
    &["discord"],
    &["chat"],
    &["league"],
    &["library"],
    &["table"],
    &["store"],
    &["dragon_dice", "dungeon_dice", "flagon_dice"],
    &["config"],
    &["game"],
];

/// What a file names and says, its tests aside.
#[derive(Default)]
struct Source {
    paths: Vec<Module>,
    /// The names that it exports again, with the paths that they come from.
    exports: BTreeMap<String, Module>,
    globs: Vec<Module>,
    strings: Vec<String>,
    names: BTreeSet<String>,
    types: Vec<String>,
}

impl Source {
    fn add_use(&mut self, mut path: Module, tree: &syn::UseTree, is_export: bool) {
        let (ident, known_as) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_export);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree, is_export));
            }
            syn::UseTree::Glob(_) => return self.globs.push(path),
            syn::UseTree::Name(name) => (&name.ident, &name.ident),
            syn::UseTree::Rename(renamed) => (&renamed.ident, &renamed.rename),
        };
        path.push(ident.to_string());
        self.names.insert(ident.to_string());
        if is_export {
            self.exports.insert(known_as.to_string(), path.clone());
        }
        self.paths.push(path);
    }

    /// The arguments of a macro are only tokens, so they are read as expressions where they can be.
    fn add_arguments(&mut self, call: &syn::Macro) {
        let parser = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        for argument in call.parse_body_with(parser).iter().flatten() {
            self.visit_expr(argument);
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree, true);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if let syn::Expr::Field(syn::ExprField { member: syn::Member::Named(field), .. }) = &*call.receiver {
            self.names.insert(format!("{field}.{}", call.method));
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. }) | syn::Item::Enum(syn::ItemEnum { ident, .. }) => {
                self.types.push(ident.to_string());
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_ident(&mut self, ident: &syn::Ident) {
        self.names.insert(ident.to_string());
    }

    fn visit_lit_str(&mut self, text: &syn::LitStr) {
        self.strings.push(text.value());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_arguments(call);
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

static SOURCES: LazyLock<BTreeMap<Module, Source>> = LazyLock::new(read_sources);

fn read_sources() -> BTreeMap<Module, Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap().to_owned());
        let mut source = Source::default();
        source.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
        (parts.filter(|part| part != "mod" && part != "lib").collect(), source)
    };
    files_in(&root)
        .into_iter()
        .filter(|file| !file.ends_with("main.rs") && !file.ends_with("tests.rs"))
        .map(read)
        .collect()
}

/// The file that defines what a path names, if it is ours.
fn home(sources: &BTreeMap<Module, Source>, from: &Module, path: &[String]) -> Option<Module> {
    let child = |module: &Module, name: &String| {
        Some([module, std::slice::from_ref(name)].concat()).filter(|child| sources.contains_key(child))
    };
    let mut module = from.clone();
    for (at, name) in path.iter().enumerate() {
        match (name.as_str(), child(&module, name)) {
            ("crate", _) => module.clear(),
            ("super", _) => drop(module.pop()),
            ("self", _) => {}
            (_, Some(child)) => module = child,
            _ if at == 0 => return None,
            _ => {
                let exported = sources[&module].exports.get(name).filter(|_| module != *from);
                return match exported {
                    Some(original) => home(sources, &module, original),
                    None => Some(module),
                };
            }
        }
    }
    Some(module)
}

fn imports(sources: &BTreeMap<Module, Source>) -> BTreeSet<(Module, Module)> {
    let of_file = |(module, source): (&Module, &Source)| {
        source.paths.iter().filter_map(|path| Some((module.clone(), home(sources, module, path)?))).collect_vec()
    };
    sources.iter().flat_map(of_file).filter(|(from, to)| from != to).collect()
}

#[test]
fn imports_point_down() {
    let depth = |module: &String| LAYERS.iter().position(|layer| layer.contains(&module.as_str())).unwrap();
    let points_up = |(from, to): &(Module, Module)| match (from.first(), to.first()) {
        (Some(from), Some(to)) => from != to && depth(from) >= depth(to),
        _ => false,
    };
    let upward = imports(&SOURCES).into_iter().filter(points_up);
    assert_eq!(upward.map(|(from, to)| format!("{} imports {}", from.join("/"), to.join("/"))).collect_vec(), [""; 0]);
}

/// Two files, or two folders, that lie side by side. A folder's `mod.rs` belongs with all that is in it.
#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let side_by_side = |(from, to): (Module, Module)| {
        let fork = from.iter().zip(&to).position(|(one, other)| one != other)?;
        Some((from[..=fork].join("/"), to[..=fork].join("/")))
    };
    let mut edges: BTreeSet<(String, String)> = imports(&SOURCES).into_iter().filter_map(side_by_side).collect();
    assert!(edges.contains(&("cli".to_owned(), "table".to_owned())), "the imports were not read");
    // Whatever nothing imports, or imports nothing, is on no circle. What is left in the end is on one.
    loop {
        let (before, importers, imported): (usize, BTreeSet<String>, BTreeSet<String>) = (
            edges.len(),
            edges.iter().map(|edge| edge.0.clone()).collect(),
            edges.iter().map(|edge| edge.1.clone()).collect(),
        );
        edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{}", edges.iter().map(|(from, to)| format!("{from} imports {to}")).join("\n"));
}

#[test]
fn no_glob_hides_what_a_file_needs() {
    let sources = &*SOURCES;
    let globs = sources.iter().flat_map(|(module, source)| {
        source.globs.iter().map(|glob| format!("{}: {}::*", module.join("/"), glob.join("::")))
    });
    assert_eq!(globs.collect_vec(), [""; 0]);
}

/// The files under these folders that name one of these words, or hold a string that `is_banned`.
fn offenders(folders: &[&str], words: &[&str], is_banned: impl Fn(&str) -> bool) -> Vec<String> {
    let sources = &*SOURCES;
    let within = sources
        .iter()
        .filter(|(module, _)| module.first().is_some_and(|top| folders.contains(&top.as_str())))
        .collect_vec();
    assert!(!within.is_empty(), "there is no {folders:?}");
    let of_file = |(module, source): (&Module, &Source)| {
        let roots = source.paths.iter().filter_map(|path| path.first());
        let named = source.names.iter().chain(roots).filter(|name| words.iter().any(|word| name.contains(word)));
        let said = source.strings.iter().filter(|text| is_banned(text));
        named.chain(said).map(|found| format!("{}: {found}", module.join("/"))).collect_vec()
    };
    within.into_iter().flat_map(of_file).collect()
}

#[test]
fn a_table_names_no_button_address_or_slash_command() {
    let is_banned = |text: &str| {
        let is_command = |word: &str| word.len() > 1 && word.starts_with('/');
        text.contains("://") || text.to_lowercase().contains("button") || text.split(' ').any(is_command)
    };
    assert_eq!(offenders(&["table"], &["League", "LeagueId"], |text| text.contains("league")), [""; 0]);
    assert_eq!(offenders(&["table"], &["Button", "button", "serenity", "poise", "Message"], is_banned), [""; 0]);
}

#[test]
fn only_the_store_speaks_sql_and_the_front_end_opens_no_transaction() {
    let is_sql = |text: &str| ["SELECT ", "INSERT ", "UPDATE ", "DELETE "].iter().any(|verb| text.contains(verb));
    assert_eq!(offenders(&["discord", "chat", "league", "library", "table", "cli"], &["rusqlite"], is_sql), [""; 0]);
    let transactions = |folders: &[&str]| offenders(folders, &["store.read", "store.write"], |_| false);
    assert!(!transactions(&["library"]).is_empty(), "transactions are not being seen");
    assert_eq!(transactions(&["discord", "chat"]), [""; 0]);
    assert_eq!(offenders(&["chat"], &["Store", "Library", "tokio", "serenity"], |_| false), [""; 0]);
}

#[test]
fn a_game_knows_no_discord_database_or_clock() {
    let games = ["game", "dragon_dice", "dungeon_dice", "flagon_dice"];
    let words = ["serenity", "tokio", "rusqlite", "Instant", "SystemTime", "jiff", "downcast"];
    assert_eq!(offenders(&games, &words, |_| false), [""; 0]);
}

#[test]
fn each_type_has_its_own_name() {
    let sources = &*SOURCES;
    let shared = sources.values().flat_map(|source| &source.types).duplicates().collect_vec();
    assert_eq!(shared, ["Error"]);
}
