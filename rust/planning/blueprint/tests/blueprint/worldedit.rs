//! WorldEdit's files.

use crate::support::*;

#[test]
fn two_planks_are_two_planks() {
    assert_eq!(
        nodes(&plan(sample("two-planks.we"))),
        ["-1,0,0 default:wood 0", "0,0,0 default:wood 0"]
    );
}

#[test]
fn every_version_gives_the_same_plan() {
    let meta = r#"{["fields"]={["text"]="},{ \"x\\",["n"]=-1/0,[1]='\
'},["inventory"]={["main"]={"default:gold_ingot 99",""}}}"#;
    for file in [
        "return {\n-- Table: {1}\n{{2},{3},},{{4},{5},},{{6},{7},},{x=0,y=0,z=0},{name='m:a'},{x=2,y=1,z=-1},{name='m:b',param2=21},}".into(),
        "return {{{2},{3}},{x=0,y=0,z=0,name='m:a',[\"meta\"]={4}},{x=2,y=1,z=-1,name='m:b',param2=21,[\"meta\"]={4}},{}}".into(),
        "0 0 0 m:a 0 0\r\n\r\n+2 1 -1 m:b 15 21\r\n".into(),
        "3:5 5 5 m:a 0 0\n7 6 4 m:b 0 21".into(),
        format!(r#"return {{ {{ ["x"] = 0, ["y"] = 0, ["z"] = 0, ["meta"] = {meta}, ["name"] = "m:a" }}, {{ ["x"] = 2, ["y"] = 1, ["z"] = -1, ["param2"] = 21, ["name"] = "m:b" }} }}"#),
        "return {[1]={x=0,y=0,z=0,name='m:a'},[2]={x=2,y=1,z=-1,name='m:b',param2=21}}".into(),
        r#"5:r1="m:a";r2="param2";return {{x=0,y=0,z=0,name=r1},{[r2]=21,x=2,y=1,z=-1,name="m:b"}}"#.into(),
        "\u{feff}5,more:local _ = {}\n_[1] = \"m:b\"\n_[2]={};_[2].lit=true;return {{x=0,y=0,z=0,name=\"m:a\",meta=_[2]},{x=2,y=1,z=-1,name=_[1],param2=21}}".into(),
    ] {
        let file: String = file;
        assert_eq!(nodes(&plan(&file)), ["-1,0,0 m:a 0", "1,1,-1 m:b 21"], "{file}");
    }
}

#[test]
fn a_row_of_priorities_is_not_a_header() {
    assert_eq!(
        listed(&plan("5,5,#note: soon"), &[0]),
        "0,0,0 dig; 1,0,0 dig"
    );
}
