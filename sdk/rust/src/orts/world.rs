//! What the bot sees, and what it remembers.

use arena_grid::{Cell, Grid, WALL};
use arena_protocol::orts::{
    Action, Activity, Event, Hull, Id, Kind, MAP_TILES, Object, Owner, Piece, Point, Settings,
    Shape, Situation, Stats, TILE, TileRect, TileSet, View,
};

use super::in_sight::InSight;
use super::standing::StandingOrders;

const GROUND: u8 = 1;
/// Tiles between the places whose last sighting is recorded. No building fits between them.
const LANDMARK_SPACING: i32 = 3;

/// Everything that the bot has been told so far.
#[derive(Clone, Debug)]
pub struct World {
    settings: Settings,
    tick: u32,
    minerals: u32,
    in_sight: InSight,
    out_of_sight: Vec<Sighting>,
    events: Vec<Event>,
    visible: TileSet,
    explored: TileSet,
    blocked: TileSet,
    /// Every known building and patch.
    fixtures: Vec<Fixture>,
    costs: Grid<u8>,
    /// For each tile, the last tick on which it left sight.
    lost_at: Grid<Option<u32>>,
    standing: StandingOrders,
}

#[derive(Clone, Copy, Debug)]
struct Fixture {
    shape: Shape,
    bounds: (Point, Point),
}

/// An object that has left sight, as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub object: Object,
    pub tick: u32,
}

/// The tile that holds `point`.
pub fn cell_at(point: Point) -> Cell {
    Cell::new((point.x / TILE).clamp(0, MAP_TILES - 1), (point.y / TILE).clamp(0, MAP_TILES - 1))
}

/// The middle of a tile.
pub fn centre_of(cell: Cell) -> Point {
    TileRect::square(cell.x, cell.y).centre
}

impl World {
    /// A world in which nothing has been seen yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            tick: 0,
            minerals: 0,
            in_sight: InSight::default(),
            out_of_sight: Vec::new(),
            events: Vec::new(),
            visible: TileSet::default(),
            explored: TileSet::default(),
            blocked: TileSet::default(),
            fixtures: Vec::new(),
            costs: Grid::new(MAP_TILES, MAP_TILES, GROUND),
            lost_at: Grid::new(MAP_TILES, MAP_TILES, None),
            standing: StandingOrders::default(),
        }
    }

    /// Takes in a delta view.
    pub fn update(&mut self, tick: u32, view: &View, events: Vec<Event>) {
        let mut fixtures_changed = view.objects.iter().any(is_fixture);
        for &id in &view.gone {
            if let Some(&object) = self.object(id).filter(|object| object.kind != Kind::Sheep) {
                self.out_of_sight.push(Sighting { object, tick: self.tick });
            }
        }
        self.standing.update(&self.in_sight, (self.tick, tick), &events, &self.settings.stats);
        let has_sight_changed = self.in_sight.update(view, &self.settings.stats);
        (self.tick, self.minerals, self.events) = (tick, view.minerals, events);
        for &(x, y, blocked) in &view.tiles {
            self.explored.insert(x, y);
            if blocked == 1 {
                self.blocked.insert(x, y);
                self.costs.set(Cell::new(x, y), WALL);
            }
        }
        if has_sight_changed {
            self.note_lost_tiles();
        }
        if has_sight_changed
            || !view.objects.is_empty()
            || !view.gone.is_empty()
            || self.events.iter().any(|it| ending(it).is_some())
        {
            fixtures_changed |= self.forget(view);
        }
        if fixtures_changed {
            self.chart_fixtures();
        }
    }

    /// Takes note of the answer to the last view.
    pub fn note_sent(&mut self, actions: &[Action]) {
        actions.clone_into(&mut self.standing.sent);
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn stats(&self) -> &Stats {
        &self.settings.stats
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The stock at the start of this tick.
    pub fn minerals(&self) -> u32 {
        self.minerals
    }

    /// What happened since the last tick that the bot saw.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Everything in sight, in order of id.
    pub fn objects(&self) -> &[Object] {
        self.in_sight.all()
    }

    /// The object with `id`, if it is in sight.
    pub fn object(&self, id: Id) -> Option<&Object> {
        self.in_sight.get(id)
    }

    /// The bot's own objects of one kind, oldest first, unfinished buildings included.
    pub fn own(&self, kind: Kind) -> impl Iterator<Item = &Object> + Clone {
        self.in_sight.own(kind)
    }

    /// The enemy's units and buildings in sight.
    pub fn enemies(&self) -> impl Iterator<Item = &Object> + Clone {
        self.in_sight.enemies()
    }

    /// Enemies in sight, and enemy buildings that were standing when last seen.
    pub fn known_enemies(&self) -> impl Iterator<Item = &Object> + Clone {
        self.enemies().chain(self.remembered().filter(|it| it.owner == Owner::Enemy))
    }

    /// Patches in sight or remembered.
    pub fn known_patches(&self) -> impl Iterator<Item = &Object> + Clone {
        self.in_sight.patches().chain(self.remembered().filter(|it| it.kind == Kind::Minerals))
    }

    /// Enemies and patches that left sight and are not known to be gone.
    pub fn out_of_sight(&self) -> &[Sighting] {
        &self.out_of_sight
    }

    /// The tiles in sight now.
    pub fn visible(&self) -> &TileSet {
        &self.visible
    }

    /// The tiles ever seen.
    pub fn explored(&self) -> &TileSet {
        &self.explored
    }

    /// Step costs for a [`DijkstraMap`](arena_grid::DijkstraMap): known obstacles, buildings and
    /// patches are walls, and unexplored tiles are taken to be open.
    pub fn costs(&self) -> &Grid<u8> {
        &self.costs
    }

    /// Places all over the map, each with the tick when it was last in sight.
    pub fn landmarks(&self) -> impl Iterator<Item = (Point, Option<u32>)> {
        let line = || (0..MAP_TILES).step_by(LANDMARK_SPACING as usize);
        line().flat_map(move |y| line().map(move |x| Cell::new(x, y))).map(|cell| {
            let is_visible = self.visible.contains(cell.x, cell.y);
            (centre_of(cell), if is_visible { Some(self.tick) } else { self.lost_at[cell] })
        })
    }

    /// The outline of `object`.
    pub fn shape(&self, object: &Object) -> Shape {
        self.stats().hull(object.kind).at(object.position())
    }

    /// Whether `target` is within `reach` of `unit` for certain, though positions are rounded.
    pub fn reaches(&self, unit: &Object, reach: i32, target: &Object) -> bool {
        let rounding = if is_fixture(target) { 1 } else { 2 };
        self.shape(unit).is_within(reach - rounding, self.shape(target))
    }

    /// Whether `unit` can shoot `target` from where it stands.
    pub fn in_range(&self, unit: &Object, target: &Object) -> bool {
        self.stats().unit(unit.kind).is_some_and(|stats| self.reaches(unit, stats.range, target))
    }

    /// The order that an own object is carrying out.
    pub fn order_of(&self, object: &Object) -> Option<Action> {
        self.standing.of(object).map(|(action, _)| action)
    }

    /// Ticks until an own unit can shoot again, or 0 if it can on this one.
    ///
    /// It is counted from the bot's own orders, so it is exact only for a bot that answers on
    /// every tick.
    pub fn reload(&self, unit: &Object) -> u32 {
        self.standing.reloaded_at(unit.id).saturating_sub(self.tick)
    }

    /// What is in sight and the fixtures that are remembered, for a forward model to start from.
    /// Enemies are taken to be idle and loaded.
    pub fn situation(&self) -> Situation {
        let piece = |object: &Object| Piece {
            object: *object,
            order: self.standing.of(object),
            reload: self.reload(object),
        };
        Situation {
            settings: self.settings.clone(),
            tick: self.tick,
            minerals: self.minerals,
            blocked: self.blocked.clone(),
            pieces: self.known().map(piece).collect(),
        }
    }

    /// The known obstacles, buildings and patches that may touch `area`.
    pub fn solids_near(&self, area: Shape) -> impl Iterator<Item = Shape> {
        let mut solids = Vec::new();
        self.any_solid_near(area, |solid| {
            solids.push(solid);
            false
        });
        solids.into_iter()
    }

    /// Whether `test` holds for one of [`solids_near`](Self::solids_near).
    #[inline]
    pub(super) fn any_solid_near(&self, area: Shape, mut test: impl FnMut(Shape) -> bool) -> bool {
        let (tiles, (low, high)) = (TileRect::under(area), area.bounds());
        self.blocked.any_within(tiles, |x, y| test(TileRect::square(x, y)))
            || self.fixtures.iter().any(|Fixture { shape, bounds: (start, end) }| {
                start.x <= high.x
                    && end.x >= low.x
                    && start.y <= high.y
                    && end.y >= low.y
                    && shape.is_within(0, area)
                    && test(*shape)
            })
    }

    /// The explored site nearest to `near` that leaves a tile free all round a building of `kind`
    /// and keeps clear of patches and of units that stand idle.
    pub fn site_near(&self, kind: Kind, near: Point) -> Option<Point> {
        let (hull, middle) = (self.stats().hull(kind), cell_at(near));
        let patches: Vec<Point> = self.known_patches().map(Object::position).collect();
        let idlers = self.objects().iter().filter(|it| it.kind.is_unit() && it.is(Activity::Idle));
        // Centred in whole tiles, so that the paths round it stay a tile wide.
        let half = |size: i32| (size * 2 + TILE) / TILE * TILE / 2;
        let offset = Point::new(half(hull.half.x) % TILE, half(hull.half.y) % TILE);
        let elbow_room = if kind == Kind::ControlCenter { TILE } else { 4 * TILE };
        let is_good = |&site: &Point| {
            let surround = Hull { radius: TILE, ..hull }.at(site);
            let (low, high) = surround.bounds();
            let is_on_map = low.x.min(low.y) >= 0 && high.x.max(high.y) < MAP_TILES * TILE;
            is_on_map
                && self.explored.contains_all(TileRect::under(hull.at(site)))
                && TileRect::under(surround).tiles().all(|tile| self.costs[tile.into()] != WALL)
                && !idlers
                    .clone()
                    .any(|idler| idler.kind != Kind::Worker && self.shape(idler).overlaps(surround))
                && !patches
                    .iter()
                    .any(|&patch| hull.at(site).is_within(elbow_room, Hull::circle(0).at(patch)))
        };
        (0..=14).find_map(|ring: i32| {
            let cells = middle
                .square(ring)
                .filter(|cell| (cell.x - middle.x).abs().max((cell.y - middle.y).abs()) == ring);
            let sites = cells.map(|cell| Point::new(cell.x * TILE, cell.y * TILE) + offset);
            sites.filter(is_good).min_by_key(|site| site.distance_squared(near))
        })
    }

    fn known(&self) -> impl Iterator<Item = &Object> + Clone {
        self.objects().iter().chain(self.remembered())
    }

    fn remembered(&self) -> impl Iterator<Item = &Object> + Clone {
        self.out_of_sight.iter().map(|sighting| &sighting.object).filter(|it| is_fixture(it))
    }

    fn note_lost_tiles(&mut self) {
        let lost = self.visible.difference(self.in_sight.visible());
        lost.for_each(|tile| self.lost_at.set(tile.into(), Some(self.tick)));
        self.visible.clone_from(self.in_sight.visible());
    }

    /// Drops the sightings of what is back or gone. True if a building or patch is gone.
    fn forget(&mut self, view: &View) -> bool {
        let mut lost_a_fixture = false;
        let (stats, visible, events) = (&self.settings.stats, &self.visible, &self.events);
        self.out_of_sight.retain(|Sighting { object, .. }| {
            if view.objects.iter().any(|seen| seen.id == object.id) {
                return false;
            }
            let is_missing = is_fixture(object)
                && visible
                    .contains_any(TileRect::under(stats.hull(object.kind).at(object.position())));
            let is_gone = is_missing || events.iter().any(|it| ending(it) == Some(object.id));
            lost_a_fixture |= is_gone && is_fixture(object);
            !is_gone
        });
        lost_a_fixture
    }

    fn chart_fixtures(&mut self) {
        let fixtures = self
            .known()
            .filter(|object| is_fixture(object))
            .map(|object| self.shape(object))
            .map(|shape| Fixture { shape, bounds: shape.bounds() })
            .collect();
        for (x, y) in std::mem::replace(&mut self.fixtures, fixtures)
            .into_iter()
            .flat_map(|it| TileRect::under(it.shape).tiles())
        {
            self.costs
                .set(Cell::new(x, y), if self.blocked.contains(x, y) { WALL } else { GROUND });
        }
        for tile in self.fixtures.iter().flat_map(|it| TileRect::under(it.shape).tiles()) {
            self.costs.set(tile.into(), WALL);
        }
    }
}

/// Whether `object` never moves.
fn is_fixture(object: &Object) -> bool {
    object.kind.is_building() || object.kind == Kind::Minerals
}

/// The object that `event` puts an end to.
fn ending(event: &Event) -> Option<Id> {
    if let Event::Died { id } | Event::Exhausted { id } = *event { Some(id) } else { None }
}
