//! Compiles and runs the snippets in the manual. The tutorial has a test of its own.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;
#[doc = include_str!("../docs/combat.md")]
struct Combat;
#[doc = include_str!("../docs/coming-from.md")]
struct ComingFrom;
#[doc = include_str!("../docs/hit-tests.md")]
struct HitTests;
#[doc = include_str!("../docs/hordes.md")]
struct Hordes;
#[doc = include_str!("../docs/maps.md")]
struct Maps;
#[doc = include_str!("../docs/navigation.md")]
struct Navigation;
#[doc = include_str!("../docs/platformers.md")]
struct Platformers;
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;
#[doc = include_str!("../docs/rollback.md")]
struct Rollback;
#[doc = include_str!("../docs/shots.md")]
struct Shots;
#[doc = include_str!("../docs/sprites.md")]
struct Sprites;
#[doc = include_str!("../docs/world.md")]
struct World;
