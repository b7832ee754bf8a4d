from window_user import until


def test_the_gallery_offers_a_worksheet_which_is_still_there_after_it_was_closed(user):
    def begin(dialog):
        dialog.table.rows[0].count.setValue(1)
        dialog.done(0)
        dialog.setProperty("answered", False)

    def carry_on(dialog):
        until(dialog.puzzles)
        assert len(dialog.puzzles()) == 1
        dialog.done(0)

    user.press("new")
    user.answering(user.gallery.worksheet.click, begin)
    user.press("worksheet", carry_on)
