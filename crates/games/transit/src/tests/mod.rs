mod properties;
mod transcript;
