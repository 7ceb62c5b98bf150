mod files;
mod properties;
mod turns;
