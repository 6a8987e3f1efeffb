import shutil

from web import release


def test_any_change_of_a_file_makes_a_new_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "STATIC", shutil.copytree(release.STATIC, tmp_path / "static"))
    before = release.read_release()
    assert release.read_release() == before
    with (release.STATIC / "web" / "css" / "cards.css").open("a") as styles:
        styles.write("\n")
    assert release.read_release().worker != before.worker


def test_a_release_is_the_files_that_were_collected(tmp_path, settings):
    source = release.read_release()
    settings.STATIC_ROOT = shutil.copytree(release.STATIC, tmp_path / "static")
    assert release.read_release() == source
    (settings.STATIC_ROOT / "web" / "js" / "pages" / "stats.js").write_text("")
    assert release.read_release().page != source.page


def test_the_page_is_revalidated_and_sets_no_cookie(client):
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert not page.cookies
    assert client.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
