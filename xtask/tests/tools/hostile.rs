//! Damaged, huge and senseless input.

use std::fs;
use std::io::{Cursor, Write};

use fastrand::Rng;
use flate2::Compression;
use flate2::write::GzEncoder;
use xtask::{TOOLS, pipe};

use crate::{BINARIES, Outcome, fixture, run};

const MIB: usize = 1 << 20;

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let pieces: [&[u8]; 12] = [
        b"\"",
        b",",
        b"\n",
        b"\r",
        b" ",
        b"\0",
        b"\xff",
        b"\x1b",
        b":",
        b"-",
        b"99999999999999999999",
        "東".as_bytes(),
    ];
    for _ in 0..random.u8(1..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..3)).min(bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..end, (0..random.u8(..40)).map(|_| random.u8(..)))),
            _ => drop(bytes.splice(at..end, pieces[random.usize(..pieces.len())].iter().copied())),
        }
    }
}

#[test]
fn mutated_fixtures_never_panic_and_errors_lie_within_them() {
    let random = &mut Rng::with_seed(1);
    for tool in TOOLS {
        let mut paths: Vec<_> =
            fs::read_dir(fixture(tool)).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        paths.sort();
        for path in paths.iter().cycle().take(600) {
            let mut input = fs::read(path).unwrap();
            mutate(&mut input, random);
            let args =
                shlex::split(&fs::read_to_string(path.with_extension("args")).unwrap_or_default())
                    .unwrap();
            let mut command = BINARIES.command(tool);
            let outcome =
                Outcome::from(pipe(command.args(args).current_dir(fixture(tool)), &input).unwrap());
            let context = format!("{path:?} as {:?}: {outcome:?}", String::from_utf8_lossy(&input));
            assert!(
                outcome.status == Some(0)
                    || matches!(outcome.status, Some(1 | 2)) && outcome.stdout.is_empty(),
                "{context}"
            );
            assert!(!outcome.stderr.contains(|c: char| c.is_control() && c != '\n'), "{context}");

            let place = outcome.stderr.strip_prefix("error: <stdin>:").map(|rest| rest.split(':'));
            let place: Vec<usize> =
                place.into_iter().flatten().map_while(|number| number.parse().ok()).collect();
            if let (Ok(text), &[line, column]) = (str::from_utf8(&input), &place[..]) {
                let text = text.replace("\r\n", "\n");
                let line = text.split(['\n', '\r']).nth(line - 1).expect(&context);
                assert!((1..=line.chars().count() + 1).contains(&column), "{context}");
            }
        }
    }
}

#[test]
fn arbitrary_bytes_are_refused() {
    let random = &mut Rng::with_seed(2);
    for start in [&b""[..], b"\x1f\x8b\x08", b"PK\x03\x04", b"\xff\xfe"] {
        for tool in TOOLS.iter().cycle().take(10) {
            let bytes: Vec<_> =
                start.iter().copied().chain((0..2000).map(|_| random.u8(..))).collect();
            run(tool, bytes).assert_refused("error: <stdin>");
        }
    }
}

#[test]
fn a_long_line_is_refused_and_may_be_skipped() {
    let long = "x".repeat(MIB + 1);
    let log = format!("T1 C1 9:00\n{long}\nT1 C1 9:01\nENDOFINPUT\n");
    run("bnkq", &log).assert_refused("<stdin>:2:1: the line is longer than 1 MiB");
    assert_eq!(run("bnkq --skip-invalid", &log).stdout, "T1 1 09AM\n");
    let sales = format!("1 1 2\n1 N\n7 1 night\n{long}\n2 7 5\n");
    assert_eq!(run("agents --skip-invalid", sales).stdout, "N night 7\n");
    let table = format!("agent,value\n\"Ann,5\n{}", "Bo,5\n".repeat(MIB / 4));
    run("agents --skip-invalid", table).assert_refused("<stdin>:2:1: the row is longer than 1 MiB");
}

#[test]
fn a_gzip_of_one_endless_line_is_refused() {
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(&vec![b'x'; MIB]).unwrap();
    let gzip = member.finish().unwrap().repeat(4096);
    TOOLS.iter().for_each(|tool| run(tool, &gzip).assert_refused("longer than 1 MiB"));
}

#[test]
fn a_workbook_is_refused_if_huge_or_altered() {
    let workbook = fs::read(fixture("agents/workbook-far-corner.in")).unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(&workbook)).unwrap();
    let entry = zip.by_name("xl/worksheets/sheet1.xml").unwrap().central_header_start() as usize;
    // The entry holds the sheet's checksum at 16, and its unpacked size at 24.
    for (offset, message) in [(16, "corrupt"), (24, "over 1 GiB")] {
        let mut workbook = workbook.clone();
        workbook[entry + offset..][..4].copy_from_slice(&0x7fff_ffff_u32.to_le_bytes());
        run("agents", workbook).assert_refused(message);
    }
}

#[test]
fn a_workbook_with_a_huge_cell_is_refused() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "<t>{}</t>", "x".repeat(2 * MIB)).unwrap();
    run("bnkq", zip.finish().unwrap().into_inner()).assert_refused("a cell longer than 1 MiB");
}

#[test]
fn many_bad_lines_make_few_messages() {
    let log = "oops\n".repeat(50_000) + "ENDOFINPUT\n";
    let skipped = run("bnkq --skip-invalid -f json", &log);
    assert_eq!((skipped.stderr.lines().count(), &skipped.json()["skipped"]), (1, &50_000.into()));
    let checked = run("bnkq --check", &log);
    assert_eq!(checked.stderr.matches("error: ").count(), 100);
    checked.assert_refused("found 50,000 errors and 0 warnings, of which 100 are listed");
}

#[test]
fn only_the_first_thousand_cells_show_the_decimal_mark() {
    let table = |between| format!("agent;value\nA;1.200\n{}A;1,5\n", "B;1\n".repeat(between));
    assert!(run("agents -f csv -n 2", table(998)).stdout.contains(",A,2,1201.5,"));
    run("agents", table(999)).assert_refused("--decimal");
}

#[test]
fn a_missing_file_is_named() {
    run("bnkq no-such.log", "").assert_refused("error: no-such.log: cannot be read");
}
