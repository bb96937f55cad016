//! The seeds include every input that fuzzing has found a fault with.

use std::fs;

use overseer_fuzz::PARSERS;

#[test]
fn no_seed_breaks_a_promise() {
    for (name, parser) in PARSERS {
        let seeds: Vec<_> = fs::read_dir(format!("seeds/{name}")).unwrap().collect();
        assert!(!seeds.is_empty(), "{name} has no seeds");
        for seed in seeds {
            let path = seed.unwrap().path();
            println!("{}", path.display());
            parser(&fs::read(path).unwrap());
        }
    }
}
