//! Heat maps as text: a digit is a cell's heat, and `#` a wall.

use arena_grid::{Cell, Grid, WALL, heat_map};

/// Checks that the `emitters` of `picture` give it.
fn check(emitters: &[(i32, i32)], picture: &str) {
    let rows: Vec<&[u8]> = picture.split_whitespace().map(str::as_bytes).collect();
    let symbol = |cell: Cell| rows[cell.y as usize][cell.x as usize];
    let mut costs = Grid::new(rows[0].len() as i32, rows.len() as i32, 1);
    costs.cells().filter(|&it| symbol(it) == b'#').for_each(|it| costs[it] = WALL);
    let heat = heat_map(&costs, emitters.iter().map(|&it| (it.into(), symbol(it.into()) - b'0')));
    let draw = |cell: Cell| if costs[cell] == WALL { '#' } else { char::from(b'0' + heat[cell]) };
    assert_eq!(
        costs.cells().map(draw).collect::<String>(),
        picture.split_whitespace().collect::<String>()
    );
}

#[test]
fn one_emitter_without_walls() {
    check(
        &[(4, 2)],
        "001232100
         012343210
         123454321
         012343210
         001232100",
    );
}

#[test]
fn one_emitter_with_walls() {
    check(
        &[(1, 1)],
        "787#10000
         898#21000
         787#32100
         676543#00
         565432#00",
    );
}

#[test]
fn three_emitters_with_walls() {
    check(
        &[(0, 0), (8, 0), (4, 4)],
        "654#1#789
         543#2#678
         432#34567
         3###4###6
         223454345",
    );
}
