//! The requests of `solve --stream`, each of which is one line of JSON.

use std::io::{self, BufRead, Read};

use huarong::format::level::Pack;
use huarong::{Solver, multi};
use serde::Deserialize;
use serde_json::Number;

use crate::answer::CellRecord;
use crate::effort::{Effort, parse_count, parse_seconds};

/// The largest level fits, even with an escaped line end after each cell.
const MAX_LINE_BYTES: usize = 64 << 20;

const FORM: &str = r#"a request is one line of JSON, such as {"level": "_ST\n..."}"#;

/// One line of the stream. A bad one keeps its title, if that can be read.
pub struct Request {
    pub title: Option<String>,
    pub job: Result<PlanRequest, String>,
}

pub struct PlanRequest {
    pub solver: Solver,
    pub level: multi::Puzzle,
    /// What replaces the command's options.
    pub effort: Effort,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RequestFields {
    title: Option<String>,
    level: Option<String>,
    tiles: Option<Vec<CellRecord>>,
    empties: Option<Vec<CellRecord>>,
    targets: Option<Vec<CellRecord>>,
    time_limit: Option<Number>,
    effort: Option<Number>,
}

#[derive(Deserialize)]
struct TitleOnly {
    title: Option<String>,
}

impl Request {
    /// Reads the next line that is not blank, and waits for nothing beyond it. `shared` is the solver of `--board`.
    pub fn read(stream: &mut impl BufRead, shared: Option<&Solver>) -> io::Result<Option<Self>> {
        loop {
            let mut bytes = Vec::new();
            if stream.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
                stream.skip_until(b'\n')?;
                let cause = format!("the request is over the limit of {} MiB", MAX_LINE_BYTES >> 20);
                return Ok(Some(Self::untitled(cause)));
            }
            let line = match std::str::from_utf8(&bytes) {
                Ok(line) => line.trim_start_matches('\u{FEFF}').trim_end(),
                Err(error) => {
                    let cause = format!("byte {} of the request is not UTF-8", error.valid_up_to() + 1);
                    return Ok(Some(Self::untitled(cause)));
                }
            };
            if !line.is_empty() {
                return Ok(Some(Self::parse(line, shared)));
            }
        }
    }

    const fn untitled(cause: String) -> Self {
        Self { title: None, job: Err(cause) }
    }

    fn parse(line: &str, shared: Option<&Solver>) -> Self {
        if !line.trim_start().starts_with('{') {
            return Self::untitled(format!("this is no JSON object; {FORM}"));
        }
        match serde_json::from_str::<RequestFields>(line) {
            Ok(mut fields) => Self { job: fields.job(shared), title: fields.title },
            Err(error) if error.is_data() => {
                let title = serde_json::from_str::<TitleOnly>(line).ok().and_then(|fields| fields.title);
                Self { title, job: Err(describe(&error, line)) }
            }
            Err(error) => Self::untitled(format!("{}; {FORM}", describe(&error, line))),
        }
    }
}

/// `serde_json` counts columns in bytes, and an editor in characters.
fn describe(error: &serde_json::Error, line: &str) -> String {
    let column = line.char_indices().take_while(|&(offset, _)| offset < error.column()).count();
    let message = error.to_string();
    match message.rsplit_once(" column ") {
        Some((start, _)) => format!("{start} column {column}"),
        None => message,
    }
}

impl RequestFields {
    /// A title in the level's text stands in for a missing `title`.
    fn job(&mut self, shared: Option<&Solver>) -> Result<PlanRequest, String> {
        let effort = self.effort()?;
        let Some(text) = &self.level else {
            let setup = self.setup()?;
            let solver = shared.ok_or("`tiles`, `empties` and `targets` need the option --board FILE")?;
            let level = multi::Puzzle::new(solver.board().clone(), setup).map_err(|error| match error {
                multi::SetupError::Misplaced(_) => format!("{error} (counting from 0)"),
                _ => error.to_string(),
            })?;
            return Ok(PlanRequest { solver: solver.clone(), level, effort });
        };
        if self.has_positions() {
            return Err("give either `level`, or `tiles`, `empties` and `targets`, but not both".into());
        }
        let pack: Pack<multi::Puzzle> = text.parse().map_err(|error| format!("in `level`, {error}"))?;
        let [(title, level)] = <[_; 1]>::try_from(Vec::from_iter(pack))
            .map_err(|levels| format!("`level` must hold one level, but it holds {}", levels.len()))?;
        self.title = self.title.take().or(title);
        Ok(PlanRequest { solver: Solver::new(level.board()), level, effort })
    }

    const fn has_positions(&self) -> bool {
        self.tiles.is_some() || self.empties.is_some() || self.targets.is_some()
    }

    fn setup(&self) -> Result<multi::Setup, String> {
        if !self.has_positions() {
            return Err("the request has neither `level`, nor `tiles`, `empties` and `targets`".into());
        }
        let positions = |name: &str, cells: &Option<Vec<CellRecord>>| match cells {
            Some(cells) => Ok(cells.iter().map(CellRecord::pos).collect::<Vec<_>>()),
            None => Err(format!("missing field `{name}`")),
        };
        Ok(multi::Setup::order(
            positions("tiles", &self.tiles)?,
            positions("empties", &self.empties)?,
            positions("targets", &self.targets)?,
        ))
    }

    fn effort(&self) -> Result<Effort, String> {
        let mut effort = Effort::default();
        if let Some(work) = &self.effort {
            // JSON's 5e6 is a float, which prints as 5000000.0.
            let count = parse_count(work.to_string().trim_end_matches(".0"));
            effort.effort = Some(count.map_err(|cause| format!("in `effort`, {cause}"))?);
        }
        if let Some(seconds) = &self.time_limit {
            let limit = parse_seconds(&seconds.to_string());
            effort.time_limit = Some(limit.map_err(|cause| format!("in `time_limit`, {cause}"))?);
        }
        Ok(effort)
    }
}
