//! A full-screen editor of labelled values: arrows, Enter, V and Esc. ASC gets numbers instead.

use beigebox::Result;
use beigebox::bios::keyboard::Key;
use beigebox::kit::door::Painter;
use beigebox::kit::text::counted;
use beigebox::kit::{Attr, Colour, Mono};

use super::super::config::field::{Field, Value};
use super::super::config::palette::{self, Role};
use super::super::prompts;
use super::super::view::look::{Look, WIDTH};
use super::super::visit::Visit;

const FOOT: usize = Painter::ALL.height - 1;
const VALUE_COLUMN: usize = 28;
const VALUE_LIMIT: usize = 50;
const CHOSEN: Attr = Attr::ink(Colour::White).on(Colour::Blue);

struct Form<'a, 'b> {
    title: &'a str,
    fields: &'a mut [Field<'b>],
    screen: usize,
    /// Counts the fields of this screen, and then its link.
    row: usize,
    typed: Option<String>,
    notice: Option<String>,
}

/// True if the changes are to be kept. `notice` is shown until the first key.
pub async fn edit(
    visit: &mut Visit<'_>,
    title: &str,
    fields: &mut [Field<'_>],
    notice: Option<String>,
) -> Result<bool> {
    let mut form = Form { title, fields, screen: 0, row: 0, typed: None, notice };
    if !visit.look.is_ansi() {
        return edit_by_number(visit, &mut form).await;
    }
    let mut painter = Painter::default();
    loop {
        form.draw(&mut painter, &visit.look);
        painter.paint(visit.door.out());
        let typed = form.typed.as_ref().map_or(0, |typed| typed.chars().count());
        painter.move_cursor(visit.door.out(), VALUE_COLUMN + typed, 1 + form.row);
        if let Some(keep) = form.press(visit.door.key().await?) {
            visit.write(|page, _| _ = page.clear());
            return Ok(keep);
        }
    }
}

async fn edit_by_number(visit: &mut Visit<'_>, form: &mut Form<'_, '_>) -> Result<bool> {
    loop {
        visit.write(|page, look| look.heading(page, form.title));
        for (number, index) in (1..).zip(form.on_screen()) {
            let field = &form.fields[index];
            visit.line(&format!("{number:2}. {:24} {}", field.label, shown(field)));
        }
        form.notice.take().iter().for_each(|notice| visit.line(notice));
        let question = "A number to change, V to view more, Q to quit, or Enter to save: ";
        let answer = visit.ask(question, 2, "").await?.to_ascii_uppercase();
        let row = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        match (answer.as_str(), row.and_then(|row| form.on_screen().get(row).copied())) {
            ("" | "Q", _) => return Ok(answer.is_empty()),
            ("V", _) => form.turn_screen(),
            (_, Some(index)) => {
                let field = &mut form.fields[index];
                visit.line(format!("{} {}", field.help, field.options().join(", ")).trim());
                let typed = visit.ask("New value: ", VALUE_LIMIT, &field.get()).await?;
                form.notice = field.set(&typed).err().map(|cause| format!("Not changed: {cause}."));
            }
            _ => {}
        }
    }
}

fn shown(field: &Field) -> String {
    match field.value {
        Value::Secret(..) => "(hidden until you edit it)".into(),
        _ => field.get(),
    }
}

impl Form<'_, '_> {
    fn screens(&self) -> usize {
        self.fields.iter().map(|field| field.screen + 1).max().unwrap_or(1)
    }

    fn on_screen(&self) -> Vec<usize> {
        (0..self.fields.len()).filter(|&index| self.fields[index].screen == self.screen).collect()
    }

    fn turn_screen(&mut self) {
        (self.screen, self.row) = ((self.screen + 1) % self.screens(), 0);
    }

    /// Whether to keep the changes, once that has been decided.
    fn press(&mut self, key: Key) -> Option<bool> {
        self.notice = None;
        let on_screen = self.on_screen();
        let rows = on_screen.len() + usize::from(self.screens() > 1);
        let field = on_screen.get(self.row).map(|&index| &mut self.fields[index]);
        match (key, field, &mut self.typed) {
            (Key::Enter, Some(field), Some(typed)) => match field.set(typed) {
                Ok(()) => self.typed = None,
                Err(cause) => self.notice = Some(format!("No: {cause}.")),
            },
            (Key::Esc, _, Some(_)) => self.typed = None,
            (key, _, Some(typed)) => prompts::edit(typed, key, VALUE_LIMIT),
            (Key::Up, ..) => self.row = (self.row + rows - 1) % rows,
            (Key::Down | Key::Tab, ..) => self.row = (self.row + 1) % rows,
            (Key::Home, ..) => self.row = 0,
            (Key::End, ..) => self.row = rows - 1,
            (Key::Enter | Key::Left | Key::Right, Some(field), _)
                if !field.options().is_empty() =>
            {
                step(field, key != Key::Left);
            }
            (Key::Enter, Some(field), _) => {
                let is_retyped = matches!(field.value, Value::Number(..) | Value::Character(..));
                self.typed = Some(if is_retyped { String::new() } else { field.get() });
            }
            (Key::Enter | Key::Char('v' | 'V'), ..) => self.turn_screen(),
            (Key::Esc, ..) => return Some(true),
            (Key::Char('q' | 'Q'), ..) => return Some(false),
            _ => {}
        }
        None
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        painter.erase(Painter::ALL);
        let title = format!(" {}, {} of {}", self.title, self.screen + 1, self.screens());
        let keys = match self.typed {
            Some(_) => "Enter: accept  Ctrl-U: clear  Esc: leave it ",
            None => "Arrows  Enter: change  Esc: save  Q: don't save ",
        };
        let band = format!("{title}{keys:>0$}", WIDTH - title.len());
        painter.put(0, 0, &band, Attr::ink(Colour::Black).on(Colour::Cyan));
        let on_screen = self.on_screen();
        for (row, &index) in on_screen.iter().enumerate() {
            let field = &self.fields[index];
            self.label(painter, row, &format!("{:>26.26}", field.label), look);
            match self.typed.as_ref().filter(|_| row == self.row) {
                Some(typed) => look.put(painter, VALUE_COLUMN, 1 + row, &Role::Heading.on(typed)),
                None => draw_value(painter, 1 + row, field, look),
            }
        }
        if self.screens() > 1 {
            let which = if self.screen + 1 < self.screens() { "more" } else { "previous" };
            let link = format!("{:>26}", format!("View {which} options"));
            self.label(painter, on_screen.len(), &link, look);
            let attr = if self.row == on_screen.len() {
                CHOSEN
            } else {
                Attr::ink(look.colour(Role::Key))
            };
            let indent = link.len() - link.trim_start().len();
            painter.put(indent, 1 + on_screen.len(), "V", attr.mono(Mono::Underline));
        }
        let help = on_screen.get(self.row).map_or("", |&index| self.fields[index].help);
        let help =
            self.notice.as_ref().map_or(Role::Heading.on(help), |notice| Role::Bad.on(notice));
        look.put(painter, 0, FOOT, &help);
    }

    fn label(&self, painter: &mut Painter, row: usize, label: &str, look: &Look) {
        let label: String = label.chars().map(|character| look.spell(character)).collect();
        let attr = if row == self.row { CHOSEN } else { Attr::ink(look.colour(Role::Text)) };
        painter.put(0, 1 + row, &format!("{label} "), attr);
    }
}

fn draw_value(painter: &mut Painter, y: usize, field: &Field, look: &Look) {
    let text = shown(field);
    look.put(painter, VALUE_COLUMN, y, &Role::Strong.on(&text));
    match &field.value {
        Value::Colour(colour, _) => {
            painter.put(VALUE_COLUMN + 16, y, "Spin to win! $1,000", Attr::ink(**colour));
        }
        Value::Prompt(prompt, _) => {
            let codes = counted(palette::spans(prompt).len() - 1, "code");
            look.put(painter, (VALUE_COLUMN + text.chars().count() + 1).max(WIDTH - 8), y, &codes);
        }
        _ => {}
    }
}

fn step(field: &mut Field, forwards: bool) {
    let options = field.options();
    let at = options.iter().position(|&option| option == field.get()).unwrap_or(0);
    let next = (at + if forwards { 1 } else { options.len() - 1 }) % options.len();
    // It is one of the field's own options, so it cannot be refused.
    _ = field.set(options[next]);
}
