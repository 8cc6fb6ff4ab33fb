mod meanings;
mod readings;
