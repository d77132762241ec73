//! The questions that more than one part of the door asks.

use beigebox::Result;
use beigebox::kit::Colour;
use beigebox::kit::door::Door;

/// Waits for yes or no. `usual` is what Enter means.
pub async fn confirm(door: &mut Door, usual: bool) -> Result<bool> {
    let key = door.key_among("\nYN").await?;
    let answer = key == 'Y' || key == '\n' && usual;
    door.out().line(if answer { "Yes" } else { "No" });
    Ok(answer)
}

/// Shows what has been written and waits for a key, unless one has already cut it short.
pub async fn read_on(door: &mut Door) -> Result<()> {
    door.out().ink(Colour::Grey).text("\nPress any key...");
    if door.show(|_| true).await?.is_none() {
        door.key().await?;
        door.out().line("");
    }
    Ok(())
}
