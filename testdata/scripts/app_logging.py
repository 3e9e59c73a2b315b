"""Log to the screen and, as JSON, to a file."""
import json, logging, pathlib, sys, tempfile

class JSONFormatter(logging.Formatter):
    def format(self, record):
        error = record.exc_info and record.exc_info[0].__name__
        return json.dumps({"level": record.levelname, "at": f"{record.funcName}:{record.lineno}", "text": record.getMessage(), "user": getattr(record, "user", None), "error": error})

def charge(amount):
    log = logging.LoggerAdapter(logging.getLogger("shop.billing"), {"user": "ann"})
    log.debug("charging %.2f", amount)
    try:
        log.info("share is %d%%", 100 / amount)
    except ZeroDivisionError:
        log.exception("cannot charge")

with tempfile.TemporaryDirectory() as folder:
    logging.basicConfig(stream=sys.stdout, level="DEBUG", style="{", format="{levelname:<7} {name}: {message}")
    logging.root.handlers[0].addFilter(lambda record: not record.exc_info)
    handler = logging.FileHandler(path := pathlib.Path(folder) / "app.log")
    handler.setFormatter(JSONFormatter())
    handler.setLevel(logging.INFO)
    logging.getLogger("shop").addHandler(handler)
    charge(8)
    charge(0)
    logging.warning("done with %r", logging.getLogger("shop.billing"))
    handler.close()
    print(path.read_text())
