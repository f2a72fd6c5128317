//! What a table makes evident is done, and what it leaves open is asked.

use serde_json::json;
use xtask::pipe;

use crate::expect::at_every_split;
use crate::scratch::Scratch;
use crate::{Outcome, command, run};

/// The options of each answer that a refused run lists.
#[track_caller]
fn answers(outcome: &Outcome) -> Vec<&str> {
    outcome.assert_refused("question:");
    let lines = outcome.stderr.lines().filter(|line| line.starts_with("  --"));
    lines.filter_map(|line| line.trim().split("  (").next()).collect()
}

#[test]
fn evident_tables_need_no_option_and_draw_no_warning() {
    for (line, table, expected) in [
        ("agents", "Verkäufer;Umsatz\nAnn;5,50\nAnn;6,00\nBob;9,00\n", "Ann\n"),
        ("agents", "agent,value\nAnn,5\n\nSales by agent\nAcme Ltd\n", "Ann\n"),
        ("agents", "agent,value\nAnn,5\n\n1 record\n", "Ann\n"),
        ("agents", "agent,Voided,value\nAnn,X,9\nBob,,5\n", "Bob\n"),
        (
            "agents",
            "Owner,Amount,Status,Stage\nAnn,1,Won,Proposal Made\nBo,2,Lost,Proposal Made\n",
            "Ann\n",
        ),
        (
            "agents",
            "Cashier,Amount,Event Type\nAnn,9,Payment\nAnn,5,Refund\nBo,6,Payment\n",
            "Bo\n",
        ),
        ("agents", "Cashier,Qty,Amount\nAnn,1,9\nAnn,-1,-5\nBo,1,6\n", "Bo\n"),
        (
            "agents --to 2025-03-31",
            "Owner,Value,Deal - Won time,Deal - Expected close date\nAnn,1,2025-03-01 10:00,2025-04-20\nBo,2,2025-04-01 10:00,2025-03-20\n",
            "Ann\n",
        ),
        ("agents", "agent,Won,value\nAnn,0,9\nBob,1,5\n", "Bob\n"),
        ("agents", "agent,Type,value\nAnn,Quote,900\nAnn,Quote,800\nBob,Invoice,50\n", "Bob\n"),
        ("agents", "agent,Type,value\nAnn,New,9\nAnn,Renewal,8\nBob,Upgrade,50\n", "Ann\n"),
        ("agents", "Rep,State,Amount\nAnn,New York,1\nAnn,Texas,1\nBob,Ohio,5\n", "Ann\n"),
        ("agents", "agent,Stage,value\nAnn,Open,5\nAnn,Lost,\nBob,6 - Closed Won,1\n", "Bob\n"),
        ("agents", "agent,value\nAnn Lee,5\nANN  LEE.,5\nＡnn Lee,5\nBob,9\nBob,9\n", "Ann Lee\n"),
        ("agents -n 2", "agent,value\n05gAbC,5\n05gabc,6\n05gabc,7\n", "05gabc\n05gAbC\n"),
        (
            "agents --where Stage=Lost",
            "agent,Stage,IsWon,value\nAnn,Lost,false,5\nBob,Won,true,9\n",
            "Ann\n",
        ),
        ("agents --rank-by total", "agent,Unit Price,Qty\nAnn,100,1\nBob,80,10\n", "Bob\n"),
        // Which amount is meant cannot change who has the most sales.
        ("agents", "agent,Subtotal,Total\nAnn,5,6\nAnn,5,6\nBob,9,9\n", "Ann\n"),
        // Nor can a row outside the period.
        (
            "agents --to 2024-03-31",
            "agent,date,Status,value\nAnn,2024-03-01,Paid,5\nBob,2024-04-01,Odd,9\n",
            "Ann\n",
        ),
        ("bnkq", "agent,joined,served\nVoicemail,09:00,09:01\nAnn,09:20,09:21\n", "Ann 1 09AM\n"),
        ("bnkq", "Time,Direction,Agent\n09:00,Inc,Ann\n09:05,Out,Bo\n", "Ann 1 09AM\n"),
        (
            "bnkq",
            "agent,calldate,lastapp,disposition\nAnn,09:00,VoiceMail,ANSWERED\nBo,09:05,Dial,ANSWERED\n",
            "Bo 1 09AM\n",
        ),
        ("bnkq", "Time,Is_Outbound,Agent\n09:00,False,Ann\n09:05,True,Bo\n", "Ann 1 09AM\n"),
        ("agents", "Date,Rep,Amount\nMarch,,\n2025-03-03,Ann,5\n", "Ann\n"),
        // A name that comes back on another day is another deal.
        (
            "agents",
            "Deal Name,Owner,Amount,Date\nAcme,Ann,5,2024-03-03\nAcme,Ann,5,2025-03-03\nBeta,Bo,50,2025-03-03\n",
            "Ann\n",
        ),
        ("agents --rank-by total", "agent,Unit Price,Boxes\nAnn,100,1\nBob,80,10\n", "Bob\n"),
        ("bnkq", "Ventanilla,Cajero,Atendido\n1,Ana,09:00\n", "Ana 1 09AM\n"),
        ("bnkq", "Office,Counter,Called\nA,1,09:00\nB,1,09:00\n", "A/1 1 09AM\nB/1 1 09AM\n"),
        ("bnkq", "teller,called,status\nAnn,09:00,Served\nBo,,Went home\n", "Ann 1 09AM\n"),
        ("agents --rank-by total", "agent,Amount,Running Total\nAnn,9,9\nBob,5,14\n", "Ann\n"),
        (
            "agents --rank-by total --fill-down Rep",
            "Rep,Customer,Amount\nAnn,Acme,1\n,Total Wine,9\nBob,Acme,5\n",
            "Ann\n",
        ),
        ("bnkq", "teller,Aufruf,Nicht erschienen\nAnn,09:00,\nBo,09:05,x\n", "Ann 1 09AM\n"),
        (
            "bnkq",
            "teller,answered,status\nAnn,09:00,Answered\nAnn,09:05,Escalated\n",
            "Ann 2 09AM\n",
        ),
        ("agents --rank-by total", "agent,Unit Price,Qty,Boxes\nAnn,5,24,1\nBob,7,12,2\n", "Ann\n"),
        (
            "agents",
            "Deal Name,Owner,Amount,Date\nLogo,Ann,5,2025-03-03\nLogo,Bo,7,2025-03-03\n",
            "Bo\n",
        ),
        ("bnkq", "teller,type,served\nAnn,INT,09:00\nAnn,OUT,09:05\n", "Ann 2 09AM\n"),
    ] {
        let outcome = run(&format!("{line} --strict"), table);
        assert_eq!(outcome.stdout, expected, "{table}{outcome:?}");
    }
}

#[test]
fn every_answer_that_is_offered_ends_the_question() {
    for (line, table, results) in [
        (
            "agents --rank-by total",
            "agent,Type,value\nAnn,Sale,90\nAnn,Refund,80\nBob,Sale,20\nCy,Rental,50\nAnn,Void,99\n",
            &["Bob\n", "Cy\n", "Bob\n"][..],
        ),
        (
            "agents --rank-by total",
            "agent,Doc Type,value\nAnn,INV,10\nAnn,CRN,4\nBob,INV,8\nCy,INV,7\nCy,Refund,5\n",
            &["Ann\n", "Ann\n", "Bob\n"],
        ),
        (
            "agents",
            "Date,Rep,Customer,Amount\n2025-03-03,Ann,A,1\n2025-03-03,Ann,B,2\n,Ann,,3\n2025-03-03,Bo,A,4\n2025-03-04,Bo,C,4\n",
            &["Bo\n", "Ann\n"],
        ),
        // Those who do not come have been called too, and those who leave before that have not.
        (
            "bnkq",
            "teller,called,status\nAnn,09:00,Served\nBo,09:05,Never came\nCy,,Went home\n",
            &["Ann 1 09AM\n", "Ann 1 09AM\nBo 1 09AM\n"],
        ),
        ("bnkq", "Clerk,Called,Served\nAnn,09:50,10:05\n", &["Ann 1 10AM\n", "Ann 1 09AM\n"]),
        (
            "bnkq",
            "Time,Event,Teller\n09:00,Issued,\n09:02,Called,Ann\n09:08,Finished,Ann\n",
            &["Ann 1 09AM\n", "Ann 2 09AM\n"],
        ),
        (
            "bnkq",
            "Counter,Employee,Served\n1,,09:00\n1,Ann,09:05\n",
            &["1 2 09AM\n", "Ann 1 09AM\n"],
        ),
        ("agents", "agent,Probability,value\nAnn,0.1,9\nBob,1.0,5\n", &["Bob\n", "Ann\n"]),
        (
            "agents",
            "agent,Forecast Category,value\nAnn,Omitted,9\nBob,Closed,5\n",
            &["Bob\n", "Ann\n"],
        ),
        ("agents", "agent,Notes,value\nAnn,CANCELLED,9\nBob,call back,5\n", &["Bob\n", "Ann\n"]),
        (
            "bnkq",
            "Time,Call Type,Agent\n09:00,Inbound,Bo\n09:05,Manual,Ann\n",
            &["Bo 1 09AM\n", "Ann 1 09AM\nBo 1 09AM\n"],
        ),
        // No answer about one column brings back what another rules out.
        (
            "agents --rank-by total",
            "agent,value,Status,Payment Status\nAnn,5,Completed,Paid\nBo,99,Cancelled,Paid\nCy,7,Completed,Pending\nDi,8,Completed,Overdue\n",
            &["Ann\n", "Cy\n", "Di\n", "Di\n"],
        ),
        ("agents", "agent,Voided,value\nAnn,VD,9\nBob,,5\n", &["Bob\n", "Ann\n"]),
        ("agents", "agent,value,Lost Reason\nAnn,9,Price\nBob,5,\n", &["Bob\n", "Ann\n"]),
        ("agents", "agent,Qty,value\nAnn,1,9\nAnn,-1,9\nBob,1,5\n", &["Bob\n", "Ann\n"]),
        ("agents", "agent,Orders,value\nAnn,3,1\nAnn,2,1\nBob,30,50\n", &["Bob\n", "Ann\n"]),
        ("agents", "Rep ID,Rep,value\n1,Ann,1\n1,Ann Lee,1\n2,Bob,5\n", &["1\n", "Bob\n"]),
        ("agents", "agent,Subtotal,Total\nAnn,5,9\nBob,6,6\n", &["Bob\n", "Ann\n"]),
        (
            "agents",
            "agent,Currency,value\nAnn,JPY,5000\nBob,EUR,900\n",
            &["Ann\n", "Bob\n", "Ann\n"],
        ),
        ("agents", "agent,value,Cancelled at\nAnn,9,2024-01-03\nBob,5,\n", &["Bob\n", "Ann\n"]),
        (
            "agents",
            "agent,value\nAnn,5\nTotal Quality Ltd,900\n",
            &["Ann\n", "Total Quality Ltd\n"],
        ),
        (
            "agents --column discount=Off",
            "agent,value,Off\nAnn,100,0.5\nBob,80,0\n",
            &["Bob\n", "Ann\n"],
        ),
        (
            "agents --won Stage=Won --rank-by win-rate,total",
            "agent,Stage,value\nAnn,Won,5\nAnn,Open,5\nAnn,Open,5\nBob,Won,5\nBob,Lost,5\n",
            &["Ann\n", "Bob\n"],
        ),
        ("bnkq", "teller,served\nAnn,11:55\nAnn,1:20\nAnn,1:30\n", &["Ann 3 01AM\n"]),
        ("bnkq -n 1", "Ticket,Agent,Time\n1,Ann,09:00\n2,Ann,09:10\n", &["Ann 2 09AM\n", ""]),
        (
            "bnkq -n 1",
            "Agente,Fecha,Hablado\nBo,09:00,0:00:00\nBo,09:05,0:00:00\nAnn,09:10,0:01:00\n",
            &["Ann 1 09AM\n", "Bo 2 09AM\n"],
        ),
        (
            "bnkq -n 1",
            "Call Start Time,Agent,Talk Time\n09:00,Ann,0:02:00\n09:05,Bo,0:00:00\n09:10,Bo,0:00:00\n",
            &["Ann 1 09AM\n", "Bo 2 09AM\n"],
        ),
    ] {
        let asked = run(line, table);
        let answered = |options| run(&format!("{line} {options}"), table).stdout;
        assert_eq!(Vec::from_iter(answers(&asked).into_iter().map(answered)), results, "{asked:?}");
    }
}

#[test]
fn the_last_row_is_read_as_the_first_on_any_number_of_threads() {
    let table = |last: &str| {
        let rows = "Ann Lee,7,Won,Sale,EUR,0,2\nBo,8,Won,Sale,EUR,0,1\n".repeat(1500);
        format!("Rep Name,Rep ID,Stage,Type,Currency,Refunded Amount,Amount\n{rows}{last}\n")
    };
    let read = |last| at_every_split("agents -f json", |line| run(line, table(last)));
    for (last, total, said) in [
        ("Bo,8,Lost,Sale,EUR,0,9000", "4500", "left out Lost (1)"),
        ("Bo,8,Won,Credit Note,EUR,0,500", "4000", "Credit Note (1)"),
        ("ann lee,7,Won,Sale,EUR,0,1", "4501", "`ann lee` for `Ann Lee`"),
    ] {
        let outcome = read(last);
        assert_eq!(outcome.json()["totals"]["total"], total);
        assert!(outcome.json()["settings"]["reading"].to_string().contains(said), "{outcome:?}");
    }
    for (last, asked) in [
        ("Bo,8,Signed,Sale,EUR,0,1", "`Stage` holds Signed (1)"),
        ("Bo,8,Won,Sale,JPY,0,1", "`Currency` holds EUR (3,000) and JPY (1)"),
        ("Bo,9,Won,Sale,EUR,0,1", "`Bo` has both `8` and `9`"),
        ("Bo,8,Won,Sale,EUR,5,9", "does `Refunded Amount` come off"),
    ] {
        read(last).assert_refused(&format!("<stdin>:3002: {asked}"));
    }
}

#[test]
fn a_question_that_stops_the_reading_still_offers_the_last_value() {
    let rows = "Ann;Perso;5\nBo;Vinto;6\n".repeat(600);
    let asked = run("agents", format!("Venditore;Stato;Importo\n{rows}Bo;Rinnovato;7\n"));
    asked.assert_refused("--where Stato=Vinto  (600 rows)\n  --where Stato=Rinnovato  (1 row)");
}

#[test]
fn a_machine_has_no_place_among_the_tellers() {
    let table = "teller,joined,served,Service\nVoicemail,09:00,09:01,Cash\nAnn,09:20,09:21,Cash\n";
    let report = run("bnkq -f json -n all --by type", table).json();
    assert_eq!(report["tellers"].as_array().unwrap().len(), 1);
    assert_eq!([&report["branch"]["served"], &report["branch"]["left"]], [1, 1]);
}

#[test]
fn files_are_read_as_one() {
    let header = "Agent Name,Agent ID,Amount,Currency,Stage\n";
    let folder = Scratch::with(&[
        ("a.csv", &format!("{header}Sam,1,5,EUR,Won\n")),
        ("b.csv", &format!("{header}SAM,2,7,JPY,Won\n")),
        ("c.csv", &format!("{header}Li,3,7,EUR,Open\n")),
    ]);
    let both = folder.run("agents a.csv b.csv");
    both.assert_refused("b.csv:2: `Sam` has both `1` and `2`");
    both.assert_refused("b.csv:2: `Currency` holds EUR (1) and JPY (1)");
    // An open deal is no sale beside a won one, in whichever file that stands.
    assert_eq!(folder.run("agents c.csv a.csv").stdout, "Sam\n");
}

#[test]
fn saved_answers_notice_a_new_value() {
    let month = |stage| format!("agent,Phase,value\nAnn,{stage},500\nBob,Signed,9\n");
    let folder = Scratch::with(&[("1.csv", &month("Dropped")), ("2.csv", &month("Extended"))]);
    let saved = |line: &str| folder.run(&format!("agents --settings s.toml {line}"));
    folder.run("agents 1.csv --where Phase=Signed --save-settings s.toml");
    assert_eq!(saved("1.csv").stderr, "");
    assert_eq!(answers(&saved("2.csv")), ["--where Phase=Extended", "--where 'Phase!=Extended'"]);
    assert_eq!(saved("2.csv --where Phase=Extended --save-settings s.toml").stdout, "Ann\n");
    assert_eq!((saved("1.csv").stdout, saved("2.csv").stdout), ("Bob\n".into(), "Ann\n".into()));
}

#[test]
fn settings_of_version_1_may_allow_kinds_that_no_longer_arise() {
    let settings = "version = 1\nallow = [\"total-row\", \"similar-names\", \"no-end\"]\n";
    let folder = Scratch::with(&[("s.toml", settings), ("in.csv", "agent,value\nAnn,5\n")]);
    assert_eq!(folder.run("agents in.csv --settings s.toml").stdout, "Ann\n");
}

#[test]
fn sheets_that_are_alike_are_asked_for_and_a_cover_is_not() {
    let folder = Scratch::with(&[]);
    let save = |name: &str, sheets: &[(&str, &str)]| {
        let mut book = rust_xlsxwriter::Workbook::new();
        for &(title, text) in sheets {
            let rows = text.lines().map(|line| line.split(','));
            book.add_worksheet().set_name(title).unwrap().write_row_matrix(0, 0, rows).unwrap();
        }
        book.save(folder.path(name)).unwrap();
    };
    let (cover, january) = (("Cover", "Sales report"), ("Jan", "agent,value\nAnn,5\nBob,6"));
    save("one.xlsx", &[cover, january]);
    save("two.xlsx", &[cover, january, ("Feb", "agent,value\nAnn,7")]);
    save("unlike.xlsx", &[("Jan", "date,agent,value\n,Ann,5"), ("Feb", "date,agent,lolly\n,Bo,7")]);
    assert_eq!(answers(&folder.run("agents unlike.xlsx")), ["--sheet Jan", "--sheet Feb"]);
    assert_eq!(folder.run("agents one.xlsx").stdout, "Bob\n");
    let asked = folder.run("agents two.xlsx");
    assert_eq!(answers(&asked), ["--sheet Jan --sheet Feb", "--sheet Jan", "--sheet Feb"]);
    let both = folder.run("agents two.xlsx --sheet Jan --sheet Feb -f json").json();
    assert_eq!(both["totals"]["total"], json!("18"));
}

#[test]
fn a_question_about_utc_offers_the_zone_of_the_computer() {
    let mut bnkq = command("bnkq");
    let asked = pipe(bnkq.env("TZ", "Europe/Paris"), b"teller,served\nT1,2024-05-06T14:01:00Z\n");
    assert_eq!(answers(&asked.unwrap().into()), ["--zone Europe/Paris", "--zone UTC"]);
}

#[test]
fn a_cancelled_row_that_takes_back_a_sale_is_not_dropped_unasked() {
    let table = "agent,status,value\nAnn,Paid,9\nAnn,Cancelled,-9\nBob,Paid,5\n";
    let expected = ["--where status=Paid", "--where status=Paid --where status=Cancelled"];
    assert_eq!(answers(&run("agents", table)), expected);
}

#[test]
fn a_sale_that_a_later_export_changes_is_not_counted_twice() {
    for (header, earlier, later) in [
        ("Invoice No", "1002,Ann,1000,2025-01-31", "1002,Ann,1000,2025-02-03"),
        ("Deal Name", "Acme,Ann,900,2025-01-31", "Acme,Ann,1000,2025-01-31"),
    ] {
        let export = |row| format!("{header},Owner,Amount,Date\n{row}\n");
        let folder = Scratch::with(&[("a.csv", &export(earlier)), ("b.csv", &export(later))]);
        assert_eq!(answers(&folder.run("agents a.csv b.csv"))[0], "--same-id last");
        let report = folder.run("agents a.csv b.csv --same-id last -f json").json();
        assert_eq!(report["totals"]["total"], "1000");
    }
}

#[test]
fn neither_an_average_nor_a_completed_call_that_nobody_took_was_served() {
    let table = "Agent,Start Time,Wait Time,Status\nAnn,09:00,20,Completed\n,09:10,90,Completed\n\
                 Total,,110,\n,Average,55,\n";
    let report = at_every_split("bnkq -f json", |line| run(line, table)).json();
    assert_eq!([&report["branch"]["arrived"], &report["branch"]["served"]], [2, 1]);
}

#[test]
fn a_return_may_have_a_row_and_a_column_of_its_own() {
    let table = "agent,Sales,Returns\nAnn,1000,\nBo,800,\nAnn,,400\n";
    assert_eq!(answers(&run("agents --rank-by total", table))[0], "--column refund=Returns");
    let totals = &run("agents --column refund=Returns -f json", table).json()["totals"];
    assert_eq!([&totals["sales"], &totals["total"]], [&json!(2), &json!("1400")]);
}

#[test]
fn a_deal_counts_once_however_many_products_it_has() {
    let table = "Deal Name,Owner,Amount,Product,Date\n\
                 Acme,Ann,10,Desk,2025-03-03\nAcme,Ann,10,Lamp,2025-03-03\nBeta,Bo,15,Desk,2025-03-03\n";
    assert!(answers(&run("agents", table)).contains(&"--column 'order=Deal Name'"));
    let asked = run("agents --column 'order=Deal Name'", table);
    assert_eq!(answers(&asked)[0], "--column order-value=Amount");
}

#[test]
fn a_quota_keeps_to_the_month_in_its_row() {
    let folder = Scratch::with(&[
        ("sales.csv", "agent,date,value\nAnn,2026-08-01,150\nAnn,2026-08-31,150\n"),
        ("roster.csv", "agent,Month,Quota\nAnn,Jul 2026,100\nAnn,Aug 2026,200\n"),
    ]);
    let line = "agents sales.csv --roster roster.csv --period 2026-08 --pay '10% over quota'";
    assert_eq!(folder.run(&format!("{line} -f json")).json()["totals"]["pay"], "10.00");
}

#[test]
fn two_files_may_each_have_their_own_roll_of_tickets() {
    let export = |row| format!("Ticket,Teller,Arrived,Called\nA1,{row}\n");
    let folder = Scratch::with(&[
        ("north.csv", &export(",2025-03-03 09:00,")),
        ("south.csv", &export("Bo,2025-03-03 09:03,2025-03-03 09:04")),
    ]);
    assert_eq!(folder.run("bnkq north.csv south.csv -f json").json()["branch"]["left"], 1);
}
