//! Rules from TOML.

use wallop::{Groups, Rect};

use super::Rules;
use super::collision::Collision;
use super::selector::Selector;
use crate::document::{Document, Element, Kind};
use crate::error::{Error, ErrorKind};
use crate::files::File;
use crate::geometry::to_pixels;
use crate::limits::{POLYGON_POINTS, RULES_BYTES};

const VERSION: u32 = 1;
const FILE_KEYS: &[&str] =
    &["version", "defaults", "solid", "plank", "ignore", "rule", "correction"];
const CORRECTION_KEYS: &[&str] = &["solid", "plank", "ignore"];
const RULE_KEYS: &[&str] =
    &["layer", "name", "class", "property", "value", "tileset", "tile", "int_grid", "also"];
const SHAPE_KEYS: &[&str] = &["whole", "slope", "rect", "polygon"];
const WAY_KEYS: &[&str] = &["as", "groups", "tag", "each_cell"];
const GROUPS: [(&str, Groups); 8] = [
    ("solid", Groups::SOLID),
    ("plank", Groups::PLANK),
    ("trigger", Groups::TRIGGER),
    ("ladder", Groups::LADDER),
    ("hazard", Groups::HAZARD),
    ("water", Groups::WATER),
    ("pickup", Groups::PICKUP),
    ("sensor", Groups::SENSOR),
];

impl Rules {
    /// Reads rules from the text of a TOML file. [`Loader::read_rules`](crate::Loader::read_rules)
    /// takes a path.
    ///
    /// ```
    /// let rules = wallop_import::Rules::from_toml(
    ///     r#"version = 1
    ///        solid = ["Rocks"]
    ///
    ///        [[rule]]
    ///        class = "ramp"
    ///        as = "solid"
    ///        slope = [0, 16]"#,
    /// )?;
    /// # Ok::<(), wallop_import::Error>(())
    /// ```
    pub fn from_toml(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        read(File::given("<memory>".as_ref(), text.as_ref().into()))
    }
}

pub(crate) fn read(file: File) -> Result<Rules, Error> {
    RULES_BYTES.check(file.bytes.len() as u64).map_err(|kind| Error::in_file(&file.path, kind))?;
    let document = Document::parse_toml(file)?;
    let root = document.root();
    // A newer file has keys of its own, and the version is the more useful thing to be told.
    let version: u32 = root.required("version", Element::integer)?;
    if version != VERSION {
        let what = format!("version {version} of the rules file (this reads version {VERSION})");
        return Err(root.member("version").unwrap_or(root).error(ErrorKind::Unsupported(what)));
    }
    check_keys(root, &[FILE_KEYS])?;
    let mut rules =
        if root.flag("defaults")? == Some(false) { Rules::none() } else { Rules::default() };
    rules = corrected(rules, root)?;
    for rule in one_or_more(root, "rule") {
        check_keys(rule, &[RULE_KEYS, WAY_KEYS, SHAPE_KEYS])?;
        let mut ways = Vec::from_iter(way(rule)?);
        for also in one_or_more(rule, "also") {
            check_keys(also, &[WAY_KEYS, SHAPE_KEYS])?;
            ways.extend(way(also)?);
        }
        rules = rules.with(selector(rule)?, ways);
    }
    one_or_more(root, "correction").into_iter().try_fold(rules, |rules, table| {
        check_keys(table, &[CORRECTION_KEYS])?;
        corrected(rules, table)
    })
}

fn corrected(mut rules: Rules, table: Element) -> Result<Rules, Error> {
    let corrections: [fn(Rules, String) -> Rules; 3] = [Rules::solid, Rules::plank, Rules::ignore];
    for (key, correct) in CORRECTION_KEYS.iter().zip(corrections) {
        for name in one_or_more(table, key) {
            rules = correct(rules, name.convert(key, "a name or a list of names", as_name)?);
        }
    }
    Ok(rules)
}

fn as_name(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

fn one_or_more<'a>(table: Element<'a>, key: &str) -> Vec<Element<'a>> {
    match table.member(key) {
        Some(list) if list.kind() == Kind::List => list.children().collect(),
        one => one.into_iter().collect(),
    }
}

fn check_keys(table: Element, known: &[&[&'static str]]) -> Result<(), Error> {
    let known = known.concat();
    match table.children().find(|member| !known.iter().any(|key| member.is_named(key))) {
        Some(it) => Err(it.error(ErrorKind::UnknownKey { key: it.name().into(), known })),
        None => Ok(()),
    }
}

fn selector(rule: Element) -> Result<Selector, Error> {
    let name = |key| rule.value(key, "a name", as_name);
    let needs = |key| name(key)?.ok_or_else(|| rule.missing(key));
    let property = match rule.member("value") {
        Some(value) => Some(Selector::property_is(needs("property")?, value.to_value(0)?)),
        None => name("property")?.map(Selector::property),
    };
    let tile = match rule.member("tileset").or(rule.member("tile")) {
        Some(_) => {
            Some(Selector::tile(needs("tileset")?, rule.required("tile", Element::integer)?))
        }
        None => None,
    };
    let layer = match rule.integer("int_grid")? {
        Some(value) => Some(Selector::int_grid(needs("layer")?, value)),
        None => name("layer")?.map(Selector::layer),
    };
    let named = [name("name")?.map(Selector::name), name("class")?.map(Selector::class)];
    let tests = [layer, property, tile].into_iter().chain(named).flatten();
    tests
        .reduce(Selector::and)
        .ok_or_else(|| rule.missing("layer`, `class`, `property`, `name` or `tile"))
}

fn way(table: Element) -> Result<Option<Collision>, Error> {
    let trigger = |kind| Some(Collision::trigger().groups(Groups::TRIGGER | kind));
    let roles = [
        ("nothing", None),
        ("solid", Some(Collision::solid())),
        ("plank", Some(Collision::plank())),
        ("trigger", Some(Collision::trigger())),
        ("ladder", trigger(Groups::LADDER)),
        ("hazard", trigger(Groups::HAZARD)),
        ("water", trigger(Groups::WATER)),
        ("pickup", trigger(Groups::PICKUP).map(Collision::each_cell)),
        ("sensor", trigger(Groups::SENSOR)),
    ];
    let expected = "solid, plank, trigger, ladder, hazard, water, pickup, sensor or nothing";
    let Some(mut way) = table.required("as", |it, key| it.choice(key, expected, &roles))? else {
        return Ok(None);
    };
    if table.member("groups").is_some() {
        let mut listed = one_or_more(table, "groups").into_iter();
        way = way.groups(listed.try_fold(Groups::NONE, |all, it| group(it).map(|it| all | it))?);
    }
    if table.flag("each_cell")? == Some(true) {
        way = way.each_cell();
    }
    shaped(way.tag(table.integer("tag")?.unwrap_or(0)), table).map(Some)
}

fn group(item: Element) -> Result<Groups, Error> {
    item.convert("groups", "names such as solid or hazard, or bits from 0 to 31", |text| {
        let named = GROUPS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named
            .map(|it| it.1)
            .or_else(|| 1_u32.checked_shl(text.parse().ok()?).map(Groups::from_bits))
    })
}

fn shaped(way: Collision, table: Element) -> Result<Collision, Error> {
    if let Some(second) = SHAPE_KEYS.iter().filter_map(|key| table.member(key)).nth(1) {
        let cause = "this is a second shape: put it under `[[rule.also]]`";
        return Err(second.error(ErrorKind::Syntax(cause.into())));
    }
    Ok(if let Some([left, right]) = table.numbers("slope")? {
        way.slope(left as f32, right as f32)
    } else if let Some([x, y, w, h]) = table.numbers("rect")?.map(|it| it.map(|it| it as f32)) {
        way.rect(Rect::new(x, y, w, h))
    } else if let Some(polygon) = table.member("polygon") {
        let points = polygon.children().map(|point| point.as_numbers("polygon").map(to_pixels));
        let points: Vec<_> = points.collect::<Result<_, _>>()?;
        polygon.fit(POLYGON_POINTS.check(points.len() as u64))?;
        if points.len() < 3 {
            return Err(polygon.error(ErrorKind::invalid(
                "polygon",
                "",
                "three or more pairs [x, y]",
            )));
        }
        way.polygon(points)
    } else if table.flag("whole")? == Some(true) {
        way.whole()
    } else {
        way
    })
}
