document.body.textContent = "Phalanx";
