// A search result's excerpt is fetched from its page, which a browser forbids under file://.
DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";
