//! The manual: a tutorial, recipes, a glossary, and a page for each topic.
//!
//! If you are new here, follow the [tutorial]. To do one thing, such as a ledge grab or an
//! explosion, see the [recipes]. To find a feature by its usual name, see the [glossary].
//!
//! | Topic | Pages |
//! | --- | --- |
//! | Movement | [world], [platformers], [rules] |
//! | Action | [combat], [shots], [hordes], [hit_tests] |
//! | Loading from editors | [maps], [sprites], [checking] |
//! | AI and netcode | [navigation], [rollback] |
//! | Engines and tools | [bevy], [examples], [program], [coming_from] |
//! | Reference | [limits], [benchmarks], [changelog] |
//!
//! # Source files
//!
//! A few links lead to this paragraph. They are to files that are in Wallop's repository, but not
//! in this package. Hover over such a link to see its path.

// The files in `../manual` are symbolic links to the pages, but for `links.md`, which
// `cargo xtask manual` writes. Only rustdoc reads them, and `examples/manual.rs` tests their code.
macro_rules! pages {
    ($($(#[$about:meta])* $page:ident)*) => {$(
        $(#[$about])*
        ///
        #[cfg_attr(all(doc, not(doctest)), doc = concat!(
            include_str!("../manual/links.md"),
            include_str!(concat!("../manual/", stringify!($page), ".md")),
        ))]
        pub mod $page {}
    )*};
}

pages! {
    /// From an empty folder to a small platformer.
    #[doc(alias = "getting started")]
    tutorial
    /// Short, tested programs for common mechanics.
    #[doc(alias(
        "conveyor", "double jump", "explosion", "grappling hook", "gravity flip", "i-frames",
        "knockback", "ledge grab", "line of sight", "parry", "pogo", "ricochet", "room streaming",
        "rope", "save and load", "swimming", "wall climb", "wall jump",
    ))]
    recipes
    /// From the usual words to Wallop's names.
    glossary
    /// Bodies, tilemaps, collision groups, triggers, raycasts and debug drawing.
    world
    /// The character controller, one-way and moving platforms, crates and touch controls.
    #[doc(alias("moving platform", "one-way platform", "character controller"))]
    platformers
    /// Exactly what moves, moving platforms, triggers and queries do.
    rules
    /// Hitboxes, hurtboxes, blocking, parries, pushboxes, throws and animation clips.
    #[doc(alias("hitbox", "hurtbox"))]
    combat
    /// Bullets in bulk: piercing, ricochets and grazes.
    #[doc(alias("bullet", "projectile"))]
    shots
    /// Thousands of round enemies that keep apart, and out of walls.
    hordes
    /// Any two shapes, pixel masks and destructible terrain.
    hit_tests
    /// Loading Tiled and LDtk levels, with `wallop-import`.
    #[doc(alias("Tiled", "LDtk"))]
    maps
    /// Loading hitboxes from Aseprite and masks from images, with `wallop-import`.
    #[doc(alias = "Aseprite")]
    sprites
    /// Seeing what collides in a map or a sprite, with `wallop check` and `wallop render`.
    checking
    /// Pathfinding and flow fields, with `wallop-nav`.
    #[doc(alias = "pathfinding")]
    navigation
    /// Snapshots, checksums and save files.
    rollback
    /// The Bevy plugin, `bevy_wallop`.
    bevy
    /// The `wallop` program: the arcade, and playing your own maps.
    program
    /// For users of Box2D, Rapier, bump.lua and Flash.
    coming_from
    /// Ranges, resolution and ties.
    limits
    /// How fast it is, and how that was measured.
    benchmarks
    /// What is new, and how to upgrade.
    changelog
}

/// Small whole games on macroquad. In a checkout, run one with `cargo run --example NAME`.
pub mod examples {
    macro_rules! games {
        ($($(#[$about:meta])* $game:ident)*) => {$(
            $(#[$about])*
            #[cfg_attr(all(doc, not(doctest)), doc = concat!(
                "```\n", include_str!(concat!("../manual/", stringify!($game), ".rs")), "```",
            ))]
            pub mod $game {}
        )*};
    }

    games! {
        /// Enemies that chase the hero across platforms.
        chase
        /// A platformer with gravity in four directions.
        flip
        /// A stack of crates, a seesaw and a ship.
        harbour
        /// A top-down horde of thousands.
        horde
        /// A platformer from a Tiled map.
        platformer
        /// A shooter.
        shooter
        /// A top-down sword fight.
        sword
    }
}
